"""Upload an export to a dataset repository on the Hugging Face Hub, as one commit."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError

from adversarial_nli.dataset.export.card import CARD, on_hub
from adversarial_nli.dataset.export.folder import FILES
from adversarial_nli.errors import SourceError, UsageError
from adversarial_nli.sources.exported import MANIFEST


def check_repository(repository: str, *, overwrite: bool = False) -> None:
    """Fail before the build if there is no valid token, or the repository holds something else."""
    if repository.count("/") != 1:
        raise UsageError(f"--push-to-hub {repository}: write the repository as owner/name")
    if not get_token():
        raise UsageError("--push-to-hub needs a write token: run `hf auth login` or set HF_TOKEN")
    with _explained(repository):
        writes = _may_write(repository)
        files = _files(repository) - {".gitattributes"}
    if not writes:
        raise UsageError(
            f"this Hub token may not write to {repository}: give a write token to "
            "`hf auth login` or in HF_TOKEN"
        )
    if files and MANIFEST not in files and not overwrite:
        raise UsageError(
            f"{repository} holds files that are not an export, such as {min(files)}; "
            "pass --overwrite to replace its card and add the data"
        )


def push(folder: Path, repository: str, *, public: bool = False) -> str:
    """Upload the export's own files and remove splits that it lacks. Says where, and who can see.

    A repository that exists keeps its visibility.
    """
    files: dict[str, Path | bytes] = {n: folder / n for n in FILES if (folder / n).exists()}
    files[CARD] = on_hub((folder / CARD).read_text(encoding="utf-8"), repository).encode()
    with _explained(repository):
        api = HfApi()
        url = api.create_repo(repository, repo_type="dataset", private=not public, exist_ok=True)
        private = api.dataset_info(repository).private
        stale = sorted(_files(repository).intersection(FILES).difference(files))
        api.create_commit(
            repository,
            [
                *(CommitOperationAdd(name, content) for name, content in files.items()),
                *(CommitOperationDelete(name) for name in stale),
            ],
            commit_message="Upload the adversarial-nli export",
            repo_type="dataset",
        )
    return f"{url}, which is {'private' if private else 'public'}"


def _may_write(repository: str) -> bool:
    """False only if the Hub says so. It cannot be asked about a repository that is yet to be."""
    token = HfApi().whoami().get("auth", {}).get("accessToken", {})
    if token.get("role") == "read" or "write" not in str(token.get("fineGrained", "write")):
        return False
    try:
        HfApi().auth_check(repository, repo_type="dataset", write=True)
    except HfHubHTTPError as error:
        return error.response.status_code != 403
    return True


def _files(repository: str) -> set[str]:
    try:
        return set(HfApi().list_repo_files(repository, repo_type="dataset"))
    except RepositoryNotFoundError:
        return set()


@contextmanager
def _explained(repository: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the client passes on the errors of its HTTP and Xet libraries
        raise SourceError(f"could not push to {repository}: {error}") from error
