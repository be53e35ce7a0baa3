from tools.fuzz import scripts
from tools.fuzz.mutation import cases


def test_a_damaged_script_compiles_or_gets_a_message_with_a_real_place():
    for data in cases(scripts, 80):
        scripts.check(data)
