"""How often each lesson shows its pattern at each length that the editor offers, and with each
threat changed. `pages/editor/game/cautions.py` holds the results."""

from harness.edited_games import PATTERNS, edits_of, share_showing

if __name__ == "__main__":
    print("| Lesson | Change | Pattern seen |\n|---|---|---|")
    for name in PATTERNS:
        for change, source in edits_of(name).items():
            print(f"| {name} | {change} | {share_showing(source):.0%} |", flush=True)
