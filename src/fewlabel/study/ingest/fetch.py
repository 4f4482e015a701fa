"""One address's bytes, with patience for a busy server."""

import sys
from contextlib import suppress

import requests
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt
from tqdm import tqdm
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from fewlabel.study.ingest.bundle import sha256

ALTERED = "is cut off or altered (its checksum is not the pinned one)"
_TIMEOUT_SECONDS = 60
_LONGEST_WAIT_SECONDS = 120


class Unavailable(Exception):
    """One address failed; another may still serve."""

    def __init__(self, problem: str, response: requests.Response | None = None) -> None:
        super().__init__(problem)
        self.response = response  # where the server answered with an error


def fetch(url: str, checksum: str | None, retries: int) -> bytes:
    retrying = Retrying(
        retry=retry_if_exception(_may_pass),
        stop=stop_after_attempt(retries + 1),
        wait=_seconds_to_wait,
        before_sleep=_announce,
        reraise=True,
    )
    return retrying(_fetch_once, url, checksum)


def _fetch_once(url: str, checksum: str | None) -> bytes:
    content = bytearray()
    try:
        with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            size = response.raw.length_remaining
            with tqdm(total=size, unit="B", unit_scale=True, desc=url.rpartition("/")[2]) as bar:
                for piece in response.iter_content(2**16):
                    content += piece
                    bar.update(response.raw.tell() - bar.n)
    except requests.HTTPError as error:
        problem = f"{url} could not be fetched (HTTP {response.status_code})"
        raise Unavailable(problem, response) from error
    except OSError as error:  # requests' other errors are of this kind
        raise Unavailable(f"{url} could not be fetched ({type(error).__name__})") from error
    if checksum not in (None, sha256(bytes(content))):
        raise Unavailable(f"{url} {ALTERED}")
    return bytes(content)


def _may_pass(error: BaseException) -> bool:
    if not isinstance(error, Unavailable):
        return False
    status = None if error.response is None else error.response.status_code
    return status is None or status in (408, 429) or status >= 500


def _seconds_to_wait(state: RetryCallState) -> float:
    response = _failure(state).response
    if response is None:  # a machine with no network should soon be told so
        return 1
    wait = 2.0**state.attempt_number
    with suppress(InvalidHeader):
        wait = max(wait, Retry().get_retry_after(response.raw) or 0)
    return min(wait, _LONGEST_WAIT_SECONDS)


def _announce(state: RetryCallState) -> None:
    print(f"{_failure(state)}; trying again in {state.upcoming_sleep:.0f} s", file=sys.stderr)


def _failure(state: RetryCallState) -> Unavailable:
    failure = state.outcome and state.outcome.exception()
    assert isinstance(failure, Unavailable)
    return failure
