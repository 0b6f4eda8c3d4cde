"""WordCom (Jia, Carson, Wang and Yu, 2018): cluster texts by the communities that their words form."""
