"""Work for other processes, which must be able to import it."""

import os
import time


def scaled(factor, item):
    if item == "fatal":
        os._exit(1)
    if item == "wrong":
        raise ValueError("wrong item")
    return factor * item


def dies_once(folder, item):
    if item == 2 and not (folder / "died").exists():
        (folder / "died").touch()
        os._exit(1)
    return item


def leaves_a_mark(folder, item):
    time.sleep(0.2)
    (folder / str(item)).touch()
