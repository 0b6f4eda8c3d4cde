"""Learn: the real engine on a few dozen texts, with its workings on show."""

import streamlit as st

from textswarm.teaching.lessons import LESSONS
from textswarm_dashboard.views.learn import controls, experiments, link, swarm, wordcom, worked

VIEWS = {
    "swarm": ("Watch a swarm", swarm.show_one),
    "sub-groups": ("Sub-groups", worked.show_sub_groups),
    "silhouette": ("Silhouette", worked.show_silhouette),
    "side-by-side": ("Side by side", swarm.show_two),
    "sweep": ("Sweep a setting", experiments.show_sweep),
    "departures": ("From paper to default", experiments.show_departures),
    "wordcom": ("WordCom", wordcom.show),
}


def show() -> None:
    place = link.arrive()
    side, main = st.columns([1, 3.75], gap="medium")
    with main:
        with st.container(horizontal=True, vertical_alignment="center"):
            controls.bound(
                st.segmented_control,
                "view",
                options=list(VIEWS),
                format_func=lambda view: VIEWS[view][0],
                required=True,
                label_visibility="collapsed",
            )
            st.space("stretch")
            link.offer()
        with st.container():
            link.show_refusals()
            _lesson_card(place)
    with side:
        _lesson_picker(place)
    VIEWS[place.setup["view"]][1](place.setup, side, main)


def _lesson_picker(place: link.Place) -> None:
    st.session_state["learn-lesson"] = place.lesson
    st.selectbox(
        "Lesson",
        list(LESSONS),
        index=None,
        format_func=lambda key: f"{list(LESSONS).index(key) + 1}. {LESSONS[key].question}",
        placeholder="Pick a lesson, or just play",
        label_visibility="collapsed",
        key="learn-lesson",
        on_change=lambda: place.begin(st.session_state["learn-lesson"]),
    )


def _lesson_card(place: link.Place) -> None:
    if place.lesson is None:
        return
    lesson = LESSONS[place.lesson]
    later = list(LESSONS)[list(LESSONS).index(place.lesson) + 1 :]
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="lesson"):
        st.markdown(f"**{lesson.question}** {lesson.do}", width="stretch")
        with st.popover("What to notice"), st.container(width=380):
            st.markdown(lesson.notice)
        if place.setup != lesson.preset:
            help_ = "Back to the lesson's own settings."
            st.button("Reset", type="tertiary", help=help_, on_click=place.begin, args=(place.lesson,))
        following = later[0] if later else None
        st.button("Next" if later else "Finish", type="tertiary", on_click=place.begin, args=(following,))
