"""Prints each check's figure beside its target. A figure that misses it has a `!`."""

import argparse
import json
import sys

from bench import laws
from bench.children import VARIANTS
from bench.laws.checks import share, without

_SHOWN = ("verdict", "grade", "parts", "round_scores", "total")


def _arguments():
    parser = argparse.ArgumentParser(
        "python -m bench.laws", description=laws.__doc__.split("\n")[0]
    )
    parser.add_argument("--laws", type=lambda text: [int(law) for law in text.split(",")])
    parser.add_argument("--deals", type=int, default=20, help="for each variant; default: 20")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal; the rest count up")
    parser.add_argument("--variant", default=",".join(VARIANTS), help="any of: %(default)s")
    parser.add_argument("--only", default="", help="only the checks with this in their name")
    parser.add_argument("--show", action="store_true", help="print each case that fails")
    arguments = parser.parse_args()
    if unknown := set(arguments.variant.split(",")) - set(VARIANTS):
        parser.error(f"no such variant: {', '.join(sorted(unknown))}")
    return arguments


def _show_work(got):
    (work,) = got.request["submissions"]
    width = max((len(str(label)) for row in work.get("sheet", []) for label in row), default=0)
    for row in work.get("sheet", []):
        print("   ", *(f"{label or '.':>{width}}" for label in row))
    print("    request:", json.dumps(without(got.request, "submissions")))
    print("    work:", json.dumps(work))
    found = {name: got.result[name] for name in _SHOWN}
    found["faults"] = [(each["turn_number"], each["code"]) for each in got.violations]
    found |= {name: [each["code"] for each in got.result[name]] for name in ("notes", "review")}
    print("    got:", json.dumps(found))


def _show(check, variant, seed, outcome):
    print(f"law {check.law}, {check.name}: --variant {variant} --seed {seed} ({outcome.habit})")
    print(f"    expected: {outcome.expected}")
    for got in outcome.got:
        _show_work(got)
    print()


def _measure(checks, variant, seeds, show):
    outcomes = {check: [] for check in checks}
    for seed in seeds:
        for check in checks:
            for outcome in check.outcomes(variant, seed):
                outcomes[check].append(outcome)
                if show and not check.is_met(variant, [outcome]):
                    _show(check, variant, seed, outcome)
    return outcomes


def _target(check):
    targets = " / ".join(str(each) for each in (check.target, check.variant_target) if each)
    return f"{'≤' if check.is_ceiling else '≥'} {targets}{'%' if check.statistic is share else ''}"


def _figure(check, variant, outcomes):
    if not outcomes:
        return "none"
    mark = "" if check.is_met(variant, outcomes) else "! "
    return f"{mark}{check.figure(outcomes):.1f} ({len(outcomes)})"


def _print_table(rows):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    for name, *cells in (rows[0], rule, *rows[1:]):
        padded = [name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]
        print(f"| {' | '.join(padded)} |")


def main():
    arguments = _arguments()
    checks = [check for check in laws.CHECKS if check.law in (arguments.laws or [check.law])]
    checks = [check for check in checks if arguments.only in check.name]
    seeds = range(arguments.seed, arguments.seed + arguments.deals)
    columns = {
        variant: _measure(checks, variant, seeds, arguments.show)
        for variant in arguments.variant.split(",")
    }
    if len(variants := [found for name, found in columns.items() if name != "base"]) > 1:
        columns["together"] = {c: [each for found in variants for each in found[c]] for c in checks}
    rows = [["law (cases in brackets)", "base / variants", *columns]]
    for check in checks:
        figures = (_figure(check, variant, found[check]) for variant, found in columns.items())
        rows.append([f"{check.law}. {check.name}", _target(check), *figures])
    _print_table(rows)
    return any(cell.startswith("!") for row in rows for cell in row)


if __name__ == "__main__":
    sys.exit(main())
