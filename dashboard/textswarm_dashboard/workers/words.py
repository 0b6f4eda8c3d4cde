"""The Words page's texts before any run, as a worker prepares them."""

from textswarm.progress import Progress
from textswarm.project.selection import Selection
from textswarm.reading import Corpus
from textswarm.request import Request
from textswarm.text import Documents
from textswarm.workbench import Workbench


def documents_of(corpus: Corpus, selection: Selection, request: Request, progress: Progress) -> Documents:
    return Workbench(selection.apply(corpus).texts).documents(request, progress)
