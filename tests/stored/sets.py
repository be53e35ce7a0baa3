import lzma

from tools.samples import SAMPLES

SETS = sorted((path for path in SAMPLES.iterdir() if path.name.isdigit()), key=lambda path: int(path.name))


def contents(folder):
    return {
        path.name.removesuffix(".xz"): (lzma.decompress if path.suffix == ".xz" else bytes)(path.read_bytes())
        for path in folder.iterdir()
    }
