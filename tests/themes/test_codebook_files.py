import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables.making import workbook
from textswarm.core.errors import TextswarmError
from textswarm.tables.reading import NamedBytes
from textswarm.tables.writing import csv_bytes, workbook_bytes
from textswarm.themes.codebook import Codebook, Theme
from textswarm.themes.codebook_files import codebook_from_text, codebook_table, read_codebook
from textswarm.themes.coded_columns import coded_answers

TREE = [("Staff", ""), ("Kind", "Staff"), ("Rude", "Staff"), ("Access", ""), ("Parking", "Access")]


def tree(codebook):
    return list(codebook_table(codebook)[["theme", "parent"]].itertuples(index=False, name=None))


def from_csv(text):
    return read_codebook(NamedBytes("codes.csv", text.encode()))


@pytest.mark.parametrize(
    "text",
    [
        "theme,parent\nStaff,\nKind,Staff\nRude,staff\nAccess,\nParking,Access\n",
        "Code;LABEL;Parent code\n10;Staff;\n20;Access;\n11;Kind;10\n12;Rude;10\n21;Parking;20\n",
        "Category,Subcategory\nStaff,Kind\n,Rude\nAccess,Parking\n",
        "Sub-theme,Main theme\nKind,Staff\nRude,Staff\nParking,Access\n",
        "Theme,Category\nKind,Staff\nRude,Staff\nParking,Access\n",
        "Theme,Code\nStaff,Kind\nStaff,Rude\nAccess,Parking\n",
        "Clinic study,,\n\nLevel 1,Level 2,Count\nStaff,,9\n,Kind,4\n,Rude,5\nAccess,,2\n,Parking,2\n",
        "Net code,Net,Code,Label\n1,Staff,101,Kind\n,,102,Rude\n2,Access,201,Parking\n",
        "Oberkategorie;Unterkategorie\nStaff;Kind\n;Rude\nAccess;Parking\n",
        "Big bucket,Theme\nStaff,Kind\nStaff,Rude\nAccess,Parking\n",
        "Staff,Kind\n,Rude\nAccess,Parking\n",
        "Staff,\nKind,Staff\nRude,Staff\nAccess,\nParking,Access\n",
        "Codes\nStaff > Kind\nStaff>Rude\nAccess > Parking\n",
        "Staff\n  Kind\n  Rude\nAccess\n  Parking\n",
        "1,Staff\n1.1,Kind\n1.2,Rude\n2,Access\n2.1,Parking\n",
        "Pos,What we call it\n1.0,Staff\n1.1,Kind\n1.2,Rude\n2.0,Access\n2.1,Parking\n",
        "1. Staff\n1.1 Kind\n1.2 Rude\n2. Access\n2.1 Parking\n",
    ],
)
def test_every_way_to_write_two_levels_gives_the_same_themes(text):
    assert tree(from_csv(text)) == TREE
    rows = [line.split(";" if ";" in text else ",") for line in text.splitlines()]
    book = workbook(Answers=[["a long answer " * 50]] * 5, Codeframe=rows)
    assert tree(read_codebook(NamedBytes("codes.xlsx", book))) == TREE


@pytest.mark.parametrize(
    "text",
    [
        "Staff\n- Kind\n- Rude\n\nAccess:\n- Parking",
        "* Staff\n    * Kind\n    * Rude\n* Access\n    * Parking",
        "Themes\nStaff\n\tKind\n\tRude\nAccess\n\tParking",
        "1. Staff\n   1. Kind\n   2. Rude\n2. Access\n   1. Parking",
        "Category\tCode\nStaff\tKind\n\tRude\nAccess\tParking",
        "Staff: Kind\nStaff: Rude\nAccess: Parking",
        "category,subcategory\nStaff,Kind\nStaff,Rude\nAccess,Parking",
    ],
)
def test_typed_and_pasted_codebooks(text):
    assert tree(codebook_from_text(text)) == TREE


def test_typed_names_keep_their_commas_and_numbers():
    codebook = codebook_from_text("24 hour service\nPrice, value: what it costs\nWait > 30 min")
    assert [(theme.name, theme.description) for theme in codebook] == [
        ("24 hour service", ""),
        ("Price, value", "what it costs"),
        ("Wait > 30 min", ""),
    ]
    assert tree(codebook_from_text("Staff, Price")) == [("Staff", ""), ("Price", "")]


@pytest.mark.parametrize("header", ["#,Code name,Definition,Key words,Example quotes\n", ""])
def test_details_are_read_with_or_without_a_header(header):
    codebook = from_csv(
        header + '7,Parking,Finding a place for the car,"car park, -park bench",No spaces; Too far to walk\n'
        "9,Price,What it costs to come here,cost; fee,Far too dear for me\n"
    )
    assert codebook[0] == Theme(
        0,
        "Parking",
        description="Finding a place for the car",
        rule=("car park", "-park bench"),
        examples=("No spaces", "Too far to walk"),
        code_number="7",
        named_by_user=True,
    )


def test_a_list_is_taken_to_the_letter():
    names = ["theme", "2", "1.1", "1", "a > b", "FOOD#QUALITY", "x: y/z", "- two  spaces "]
    codebook = read_codebook(names)
    assert tree(codebook) == [(name, "") for name in names]
    assert [codebook.find(name).id for name in names] == list(range(len(names)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("theme\nStaff\n\nPrice\nstaff\n", "Row 5 .* repeats the name in row 2"),
        ("code,label\n1,Staff\n1,Price\n", "Row 3 .* repeats the number in row 2"),
        ("theme,parent\nStaff,\nKind,Stuff\n", "Row 3 .* 'Stuff', which is missing"),
        ("1 Staff\n1.1 Kind\n2.1 Parking\n", "Row 3 .* '2', which is missing"),
        ("theme,parent\nA,B\nB,A\n", "Row 2 .* loop"),
        ("theme,parent\nA,A\n", "Row 2 .* loop"),
        ("theme,parent\nA,\nB,A\nC,B\n", "Row 4 .* third level"),
        ("Staff\nStaff > Kind > Very\n", "Row 2 .* third level"),
        ("Staff\n  Kind\n    Very\n", "Row 3 .* third level"),
        ("Level 1,Level 2,Level 3\nStaff,Kind,\n,,Very\n", "Row 3 .* third level"),
        ("theme,description\nStaff,People\n,Money\n", "Row 3 .* no name"),
        ("theme,parent\n", "no themes"),
    ],
)
def test_a_bad_codebook_is_refused_by_its_row(text, message):
    with pytest.raises(TextswarmError, match=message):
        from_csv(text)


PHRASES = st.text("ab1 ,;|\"'-=>#:.é", min_size=1, max_size=8).map(lambda text: "-" + " ".join(text.split()))


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(PHRASES, min_size=2, max_size=5, unique=True), st.booleans())
def test_an_exported_codebook_imports_as_it_was(phrases, numbered):
    codebook = Codebook(
        tuple(
            Theme(
                i,
                name,
                parent=0 if i == 1 else None,
                description=name,
                rule=tuple(phrases[:i]),
                examples=tuple(phrases[i:]),
                code_number=f"0{i}" if numbered else "",
                named_by_user=True,
            )
            for i, name in enumerate(phrases)
        )
    )
    table = codebook_table(codebook)
    assert list(table) == ["theme", "parent", "description", "words", "examples", *["number"] * numbered]
    assert read_codebook(table) == codebook
    assert read_codebook(NamedBytes("a.csv", csv_bytes(table).data)) == codebook
    assert read_codebook(NamedBytes("a.xlsx", workbook_bytes({"Sheet": table}).data)) == codebook


def named_answers(columns, codebook=None):
    codebook, answers = coded_answers(pd.DataFrame(columns), list(columns), codebook)
    return {row: {codebook[theme].name for theme in themes} for row, themes in answers.items()}


@pytest.mark.parametrize(
    "columns",
    [
        {"Codes": ["Kind; Price, value", "", "kind", "none"]},
        {"Codes": ["Price, value,Staff > Kind", None, "11 Kind", "-"]},
        {"Codes": ["11 20", "NA", "011", "Fits no theme"]},
        {"Codes": ["['Kind', 'Price, value']", "", "['Kind']", "[]"]},
        {"Code 1": [11.0, None, 11.0, "-"], "Code 2": [20, None, None, None]},
        {"Q1_Kind": [1, None, 1, 0], "Price, value": ["x", "", "", ""]},
        {"Kind": ["Kind", "", "Kind", "no"], "20": [True, None, False, False]},
    ],
)
def test_coded_columns_in_every_form(columns):
    codebook = from_csv('code,label,parent\n10,Staff,\n11,Kind,10\n20,"Price, value",\n')
    assert named_answers(columns, codebook) == {0: {"Kind", "Price, value"}, 2: {"Kind"}, 3: set()}


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"c": ["Staff, Wait", "wait", "Staff"]}, [{"Staff", "Wait"}, {"Wait"}, {"Staff"}]),
        ({"c": ["Price, value", "Food/drink|Wait"]}, [{"Price, value"}, {"Food/drink", "Wait"}]),
        ({"c": ["10,2", "2 3"]}, [{"10", "2"}, {"2", "3"}]),
        ({"c": ["A > Kind", "A > Other; B > Other"]}, [{"Kind"}, {"A > Other", "B > Other"}]),
        ({"Staff": ["1", "0"], "Wait": ["1", "1"]}, [{"Staff", "Wait"}, {"Wait"}]),
    ],
)
def test_a_codebook_is_made_from_the_codes(columns, expected):
    assert named_answers(columns) == dict(enumerate(expected))


def test_an_unknown_code_is_refused_by_its_row():
    with pytest.raises(TextswarmError, match="Row 2 of 'c' has the code 'Stuff'"):
        named_answers({"c": ["Staff", "Staff; Stuff"]}, read_codebook(["Staff"]))


def test_ticks_however_they_are_written_and_a_slip_among_them():
    ticks = {"Staff ": ["1,0", "０", "0e+00", "1.00"], "Wait": ["ja", "nein", "", "ja"]}
    assert named_answers(ticks) == {0: {"Staff", "Wait"}, 1: set(), 2: set(), 3: {"Staff", "Wait"}}
    with pytest.raises(TextswarmError, match="Row 3 of 'Staff' has '#REF!' among its ticks"):
        named_answers({"Staff": ["1", "0", "#REF!", "0"], "Wait": ["1"] * 4})


def test_a_codebook_that_was_fenced_doubly_encoded_or_typed_in_two_ways():
    content = "```csv\nCategory,Subcategory\nCafÃ©,Coffee\nCafe\u0301,Cake\n```\n"
    table = codebook_table(from_csv(content))
    assert table[["theme", "parent"]].to_numpy().tolist() == [
        ["Café", ""],
        ["Coffee", "Café"],
        ["Cake", "Café"],
    ]
