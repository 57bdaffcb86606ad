"""Where the notebooks and the games' pages are."""

from pathlib import Path


def bundled() -> Path:
    """Find them: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent
