"""Each format is written here by other means than the reader uses, and must read back."""

import csv
import html
import io
import json

import pandas as pd
import rdata
from hypothesis import given, settings
from hypothesis import strategies as st

from fewlabel.study.ingest.readers import (
    banking77,
    clinc150,
    dmoz,
    goemotions,
    huffpost,
    newsgroups,
    nlupp,
    reuters,
    sector,
    sib200,
    stackoverflow,
    tweeteval,
    xsid,
    yahoo,
)

seeded = settings(derandomize=True, deadline=None, max_examples=40)
LATIN = "abcXYZ019éüñ£<>&\"',;.:/#-"
latin = st.lists(st.text(LATIN, min_size=1, max_size=8), min_size=1, max_size=8).map(" ".join)
anything = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=30)
label = st.sampled_from(["007", "NA", "null", "a b", "money-fx"])
labelled = st.lists(st.tuples(anything, label), min_size=1, max_size=6)
newline = st.sampled_from(["\n", "\r\n"])


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


@seeded
@given(subject=latin, body=st.lists(latin, min_size=1, max_size=3), newline=newline)
def test_a_post_keeps_its_subject_and_body_alone(subject, body, newline):
    headers = ["From: ann@example.org", f"Subject: {subject}", "Newsgroups: sci.med", "Lines: 3"]
    post = newline.join([*headers, "", *body]).encode("latin-1")
    table = newsgroups.read({"bydate-train/sci.med/1": post})
    assert table.rows() == [("\n".join([subject, "", *body]), "sci.med")]


def test_headers_inside_a_body_do_not_name_the_group():
    post = (
        b"Subject: long\n  subject\nFollowup-To: sci.med\n\nArchive-name: sci-med/faq\n"
        b"> Newsgroups: sci.med\nSubject: quoted\nThese newsgroups: are fine\n"
    )
    assert (
        newsgroups.post_text(post)
        == "long\n  subject\n\nSubject: quoted\nThese newsgroups: are fine"
    )


@seeded
@given(
    parts=st.lists(latin, min_size=2, max_size=2),
    redirects=st.integers(0, 2),
    framed=st.booleans(),
    newline=newline,
)
def test_a_page_keeps_only_what_a_visitor_reads(parts, redirects, framed, newline):
    title, words = map(html.escape, parts)
    body = f"<!-- hidden --><script>if (a<b) go()</script><P ALIGN=CENTER><a href='x>'>{words}"
    if framed:
        body = f"<FRAMESET><FRAME SRC=a.htm><NOFRAMES>{body}</NOFRAMES></FRAMESET>"
    headers = "WWW Alert: moved\nLocation: /new\n\n" * redirects
    headers += "Web Server/1.0\nContent-type: text/html\n\n"
    page = f"{headers}<HTML><TITLE>{title}</TITLE>\n\n<style>p {{}}</style>{body}"
    files = {"a.sector/b.sector/c.industry/page": page.replace("\n", newline).encode("latin-1")}
    assert sector.read(files).rows() == [(" ".join(parts), "c.industry")]


def test_a_page_without_headers_loses_nothing():
    assert (
        sector.page_text(b"<p>Server: ours\n\n<p>Location: Ohio") == "Server: ours Location: Ohio"
    )


@seeded
@given(st.lists(st.tuples(latin, st.none() | latin, st.sets(label, max_size=3)), min_size=1))
def test_reuters_topics_come_from_the_topics_element_alone(articles):
    sgml = '<!DOCTYPE lewis SYSTEM "lewis.dtd">\n'
    for title, body, topics in articles:
        sgml += (
            f'<REUTERS TOPICS="YES" NEWID="1">\n<DATE>today</DATE>\n'
            f"<TOPICS>{''.join(f'<D>{topic}</D>' for topic in topics)}</TOPICS>\n"
            f"<PLACES><D>usa</D></PLACES>\n<TEXT>&#2;\n<TITLE>{html.escape(title)}</TITLE>"
            + (f"<DATELINE>OSLO</DATELINE><BODY>{html.escape(body)}\n&#3;</BODY>" if body else "")
            + "</TEXT>\n</REUTERS>\n"
        )
    files = {"README.txt": b"<REUTERS>an example</REUTERS>", "a.sgm": sgml.encode("latin-1")}
    expected = [(f"{t}\n\n{body}" if body else "", sorted(ts)) for t, body, ts in articles]
    assert reuters.articles(files).rows() == expected
    assert reuters.read(files).rows() == [
        (text, topics[0] if len(topics) == 1 else None) for text, topics in expected
    ]


@seeded
@given(labelled)
def test_delimited_corpora_read_back(rows):
    bank = {"train.csv": delimited([("text", "category"), *rows])}
    assert banking77.read(bank).rows() == rows
    listings = delimited([("file_name", "text", "class"), *(("1.txt", *row) for row in rows)])
    assert dmoz.read({"Dmoz-Arts.csv": listings}).rows() == [(*row, "Arts") for row in rows]
    numbered = [(number, label, text) for number, (text, label) in enumerate(rows, 400)]
    sentences = {"tha_Thai.tsv": delimited([("index_id", "category", "text"), *numbered], "\t")}
    assert sib200.read(sentences).rows() == [(t, c, "tha_Thai", n) for n, c, t in numbered]


@seeded
@given(labelled)
def test_json_corpora_read_back(rows):
    parts = json.dumps({"val": [["what?", "oos"]], "train": rows}).encode()
    expected = [*((*row, False) for row in rows), ("what?", "oos", True)]
    assert clinc150.read({"data_full.json": parts}).rows() == expected
    lines = "".join(json.dumps({"raw": t, "label": n}) + "\n" for n, (t, _) in enumerate(rows))
    expected = [(text, str(number)) for number, (text, _) in enumerate(rows)]
    assert huffpost.read({"huffpost.json": lines.encode()}).rows() == expected


@seeded
@given(st.lists(st.text('ab \x0b\x85\u2028"', max_size=5), min_size=1), newline)
def test_titles_stay_beside_their_labels(titles, newline):
    labels = [str(number) for number in range(len(titles))]
    files = {
        f"{part}_StackOverflow.txt": "".join(line + newline for line in lines).encode()
        for part, lines in {"title": titles, "label": labels}.items()
    }
    assert stackoverflow.read(files).rows() == list(zip(titles, labels, strict=True))


def test_a_yahoo_page_repeats_each_word_by_its_count(tmp_path):
    counts = {"Att1": [2, 0, 1, 0], "Att2": [0, 0, 1, 3], "Label1": [1, 1, 1, 0]}
    frame = pd.DataFrame({**counts, "Label2": [0, 0, 1, 1], ".SCUMBLE": 0.5}, dtype=float)
    saved = {"yahoo_arts": {"name": "Arts1", "dataset": frame}}
    rdata.write_rda(tmp_path / "a.rda", saved, compression="xz", format_version=2)
    assert yahoo.read({"yahoo_arts.rda": (tmp_path / "a.rda").read_bytes()}).rows() == [
        ("Att1 Att1", "Label1", "Arts"),
        ("", "Label1", "Arts"),
        ("Att1 Att2", None, "Arts"),
        ("Att2 Att2 Att2", "Label2", "Arts"),
    ]


def test_translations_take_the_intent_that_most_of_them_have():
    def conll(intent, *notes):
        return "\n".join(["# id: 7", *notes, f"# intent: {intent}", "1\t#\tx\tO", "", ""]).encode()

    files = {
        "ar.test.conll": conll("alarm", "# text: مطر", "# text-en: rain"),
        "de.test.conll": conll("weather", "# text-en: rain", "# text: Regen: ja"),
        "it.test.conll": conll("weather", "# text-en: rain", "# text: pioggia"),
    }
    texts = {"ar": "مطر", "de": "Regen: ja", "it": "pioggia"}
    assert xsid.read(files).rows() == [(t, "weather", code, 7) for code, t in texts.items()]


def test_numbered_classes_get_their_names():
    tweets = {
        "irony/mapping.txt": b"0\tplain\n1\tirony",
        "irony/train_text.txt": "oh\u2028great\nrain\n".encode(),
        "irony/train_labels.txt": b"1\n0\n",
    }
    expected = [("oh\u2028great", "irony", "irony"), ("rain", "plain", "irony")]
    assert tweeteval.read(tweets).rows() == expected
    comments = delimited([('"Wow", he said', "1,0", "a"), ("no", "0", "b")], "\t")
    expected = [('"Wow", he said', ["joy", "anger"]), ("no", ["anger"])]
    assert goemotions.read({"labels.txt": b"anger\njoy", "a.tsv": comments}).rows() == expected


def test_a_query_keeps_its_fold_and_may_have_no_intent():
    fold = json.dumps([{"text": "new pin", "intents": ["new", "pin"]}, {"text": "at 5"}]).encode()
    files = {"banking/fold12.json": fold, "ontology.json": b"{}"}
    assert nlupp.read(files).rows() == [("new pin", ["new", "pin"], 12), ("at 5", [], 12)]


def test_descriptions_are_keyed_as_the_labels_are():
    ontology = json.dumps({"intents": {"pin": {"description": "about a PIN?"}}}).encode()
    assert nlupp.describe({"ontology.json": ontology}) == {"pin": "about a PIN?"}
    assert list(stackoverflow.describe({})) == [str(number) for number in range(1, 21)]
    assert list(huffpost.describe({})) == [str(number) for number in range(41)]
