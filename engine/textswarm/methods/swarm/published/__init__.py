"""CLUDIPSO and CLUDIPSO* as Cagnina, Errecalde, Ingaramo and Rosso (2014) describe them."""
