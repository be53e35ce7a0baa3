from tools.art.people import figure, ink
from tools.art.people.cast import Person


def drawing(who: Person) -> str:
    sheet = ink.Sheet()
    head = sheet.shared(ink.placed("".join(figure.head(sheet, who)), 300 + 200j))
    return sheet.file([f'<g id="step-{i}">{head}</g>' for i in range(16)], 600, 800)
