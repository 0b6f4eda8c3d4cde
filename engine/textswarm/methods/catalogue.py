"""Every method, by name. The API, the command line, the widgets and the comparison all read this."""

from textswarm.methods.baselines import (
    btm,
    chameleon,
    gsdmm,
    k_majorclust,
    k_means,
    lda,
    ncut,
    spherical_k_means,
    tnmf,
)
from textswarm.methods.declaration import Method
from textswarm.methods.swarm import tuned
from textswarm.methods.swarm.published import methods as published
from textswarm.methods.wordcom import method as wordcom

METHODS: dict[str, Method] = {
    method.name: method
    for method in (
        tuned.METHOD,
        published.CLUDIPSO_STAR,
        published.CLUDIPSO,
        wordcom.METHOD,
        k_means.METHOD,
        spherical_k_means.METHOD,
        k_majorclust.METHOD,
        chameleon.METHOD,
        gsdmm.METHOD,
        btm.METHOD,
        lda.METHOD,
        tnmf.METHOD,
        ncut.METHOD,
    )
}
DEFAULT_METHOD = tuned.METHOD.name
