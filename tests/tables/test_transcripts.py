"""Meetings and subtitles. The people and their words are invented."""

import pytest

from tests.tables.making import COMMENTS, read_bytes, zipped
from textswarm import TextswarmError

SPEAKERS = ["Lee, Ann (Depot)", "Bo Ek"] * 3
LAYOUTS = {  # the top of the file, and one turn
    "zoom.vtt": ("WEBVTT\n\n", "{i}\n00:0{i}:01.000 --> 00:0{i}:06.500\n{who}: {said}\n\n"),
    "teams.vtt": (
        "WEBVTT\n\nNOTE made by a machine\n\n",
        "ab-12/{i}-0\n0:{i}:1.5 --> 0:{i}:6.50 align:start\n<v {who}>{said}</v>\n\n",
    ),
    "meet.vtt": (
        "WEBVTT - A meeting\nKind: captions\n\n",
        "0{i}:01.000 --> 0{i}:06.000\n({who})\n{said}\n\n",
    ),
    "film.srt": ("\n", "{i}\n00:0{i}:01,000 --> 00:0{i}:06,500\n{{\\an8}}{who}:\n<i>{said}</i>\n\n"),
    "no blank lines.srt": ("", "{i}\n00:0{i}:01,000 --> 00:0{i}:06,500\n{who}: {said}\n"),
    "double-spaced.srt": ("", "{i}\n\n00:0{i}:01,000 --> 00:0{i}:06,500\n\n{who}: {said}\n\n\n"),
    "misnamed srt.txt": ("", "{i}\n00:0{i}:01,000 --> 00:0{i}:06,500\n[{who}] {said}\n\n"),
    "youtube.sbv": ("", "0:0{i}:01.000,0:0{i}:06.500\n>> {who}: {said}\n\n"),
    "old teams.txt": ("", "0:{i}:0.0 --> 0:{i}:3.5\n{who}\n{said}\n"),
    "teams.txt": ("Depot meeting\nMarch 13, 2025\n\n", "{who}   {i}:03\n{said}\n\n"),
    "zoom captions.txt": ("", "[{who}] 10:0{i}:03\n{said}\n\n"),
    "zoom chat.txt": ("", "10:0{i}:03 From {who} to Everyone:\n\t{said}\n"),
    "dated zoom chat.txt": ("", "2025-03-13 10:0{i}:03 From {who} To Everyone:\n\t{said}\n\n"),
    "old zoom chat.txt": ("", "10:0{i}:03\t From  {who} : {said}\n"),
    "cloud chat.txt": ("", "00:0{i}:03\t{who}:\t{said}\n"),
    "typed.txt": ("", "[00:0{i}:03] {who}: {said}\n"),
    "service.txt": ("", "{who} (0{i}:03):\n{said}\n\n"),
}


def transcript(name):
    top, turn = LAYOUTS[name]
    turns = enumerate(zip(SPEAKERS, COMMENTS, strict=True))
    return top + "".join(turn.format(i=i, who=who, said=said) for i, (who, said) in turns)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_the_speaker_and_the_time_become_columns(name, line_end):
    corpus = read_bytes(transcript(name).replace("\n", line_end), name)
    assert corpus.texts == COMMENTS
    assert corpus.table.filter(regex="speaker|sender").iloc[:, 0].tolist() == SPEAKERS
    assert corpus.table.filter(regex="start|time").iloc[:, 0].nunique() == 6
    assert len(corpus.notices) == (name == "teams.txt")


def cues(*said):
    return "WEBVTT\n\n" + "".join(f"00:0{i}.000 --> 00:0{i}.900\n{text}\n\n" for i, text in enumerate(said))


def test_a_colon_in_speech_names_no_speaker():
    said = ["One thing: it is late", "x < 3 and y > 4", "2025", *COMMENTS]
    corpus = read_bytes(cues(*said), "a.vtt")
    assert (corpus.texts, list(corpus.table)) == (said, ["start", "end", "text"])


def test_voices_sounds_and_broken_lines():
    corpus = read_bytes(
        cues("<v Ann>Late &amp;\nfull</v>\n<v.loud Bo>Yes", "[Music]", "<v Bo>one\n\ntwo"), "a.vtt"
    )
    assert corpus.texts == ["Late & full", "Yes", "", "one two"]
    assert corpus.table["speaker"].tolist() == ["Ann", "Bo", "", "Bo"]


def test_rolling_captions_are_not_repeated():
    content = cues(
        " \nthe<00:00.500><c> bus</c>", "the bus\n ", "the bus\nis<00:02.500><c> late</c>", "is late"
    )
    assert read_bytes(content, "a.vtt").texts == ["the bus", "is late"]


def test_a_damaged_cue_is_reported():
    corpus = read_bytes(transcript("zoom.vtt").replace("00:02:01.000", "00:0x:01.000"), "a.vtt")
    assert len(corpus.texts) == 5
    assert "Left out 1 line" in corpus.notices[0]
    with pytest.raises(TextswarmError, match="no timed cue"):
        read_bytes("WEBVTT\n", "a.vtt")


def test_several_meetings_keep_their_file():
    corpus = read_bytes(zipped({name: transcript(name) for name in ("zoom.vtt", "film.srt")}), "a.zip")
    assert (corpus.texts, corpus.table["file"].nunique()) == (COMMENTS * 2, 2)


def test_texts_that_mention_times_are_no_meeting():
    texts = ["08:15 bus: late again", "I waited until  9:30", *COMMENTS, "08:15 bus: full", *COMMENTS]
    assert read_bytes("\n".join(texts), "a.txt").texts == texts
