"""Reuters articles with any number of topics, which the corpus proper leaves out."""

from pathlib import Path

from fewlabel.atomic import atomic_path
from fewlabel.study.ingest.bundle import Source, read_bundle
from fewlabel.study.ingest.cleaning import distinct_articles
from fewlabel.study.ingest.readers import reuters


def list_articles(bundle: Path, source: Source, articles: Path) -> None:
    table = distinct_articles(reuters.articles(read_bundle(bundle, "reuters", source)))
    with atomic_path(articles) as draft:
        table.write_parquet(draft)
