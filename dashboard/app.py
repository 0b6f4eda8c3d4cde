"""The dashboard: `streamlit run dashboard/app.py`."""

import streamlit as st

from textswarm_dashboard.ui import navigation
from textswarm_dashboard.views import shell

st.set_page_config(page_title="textswarm", page_icon=shell.ICON, layout="wide")
shell.show(st.navigation([navigation.page(name) for name in navigation.ICONS], position="top"))
