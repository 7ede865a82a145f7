"""gdb runs this to bring an answer to its fault. debugger.cpp writes the plan.

The answer runs in the same order every time. So it is first run out of sight, with a watchpoint on
the element at fault, to learn which thread uses that element and at which turn of a loop. Then it
is run again, and stopped just before that happens, while the line's variables are still there.
"""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Callable, Iterator
from typing import NamedTuple

import gdb

with open("plan.json", encoding="utf-8") as plan_file:
    plan = json.load(plan_file)

MOST_STOPS = 20000  # of one search; gdb manages a few thousand a second
MOST_WRITES = 100  # that are looked at, of one element

hidden: list[gdb.Breakpoint] = []  # the breakpoints of the search
stops: list[gdb.events.StopEvent] = []
gdb.events.stop.connect(stops.append)

Index = tuple[int, ...]


class Place(NamedTuple):
    """The visit-th time that a thread comes to a line, in the launch-th launch."""

    line: int
    block: Index = ()
    thread: Index = ()  # The host has none.
    launch: int = 1
    visit: int = 1


def hidden_breakpoint(where: str, condition: str | None = None) -> gdb.Breakpoint:
    point = gdb.Breakpoint(where, internal=True)
    point.condition = condition
    hidden.append(point)
    return point


def watchpoint(address: int, size: int, kind: int) -> gdb.Breakpoint:
    element = f"*({'char' if size == 1 else 'int'}*){address}"
    hidden.append(gdb.Breakpoint(element, gdb.BP_WATCHPOINT, kind, internal=True))
    return hidden[-1]


def forget_breakpoints() -> None:
    while hidden:
        hidden.pop().delete()


def go_on(command: str = "continue") -> list[gdb.Breakpoint]:
    """Returns the breakpoints that the answer stops at, or none if it ends or crashes."""
    stops.clear()
    gdb.execute(command, to_string=True)
    hits = getattr(stops[-1], "breakpoints", []) if stops else []
    return [hit for hit in hits if hit.location != "exit"]


class Run:
    """A fresh run of the answer, which begins stopped in solve."""

    def __init__(self, redirection: str = ">/dev/null 2>&1") -> None:
        forget_breakpoints()
        gdb.execute(f"set args 3<arguments 4>/dev/null {redirection}")
        hidden_breakpoint("-qualified solve")
        if not go_on("run"):
            raise gdb.GdbError("The answer ends before solve is called.")
        forget_breakpoints()
        hidden_breakpoint("exit")  # or gdb would announce the end of each search
        self.launches = hidden_breakpoint("warpsim::run_on_all_cores")
        self.launches.ignore_count = 1 << 30  # it only counts
        caller = gdb.newest_frame().older()
        assert caller is not None
        values = caller.read_var("values")  # see entry.hpp
        self.array = int(values[plan["argument"]]["pointer"]) if plan["argument"] >= 0 else 0

    def watch_wrong_value(self) -> gdb.Breakpoint:
        return watchpoint(self.array + plan["offset"], plan["bytes"], gdb.WP_WRITE)


def index_of(name: str) -> Index:
    return tuple(int(gdb.parse_and_eval(f"{name}.{axis}")) for axis in "xyz")


def equals(name: str, index: Index) -> str:
    return " && ".join(f"{name}.{axis} == {n}" for axis, n in zip("xyz", index))


def follow_block(block: Index) -> gdb.Breakpoint:
    """Returns a breakpoint that is hit as the block begins; see driver/debugging.cpp."""
    gdb.execute("set var warpbook_driver::followed_block = {%d, %d, %d}" % block)
    return hidden_breakpoint("warpbook_driver::enter_followed_block")


def answer_frames() -> Iterator[gdb.Frame]:
    frame: gdb.Frame | None = gdb.newest_frame()
    while frame is not None:
        source = frame.find_sal().symtab
        if source is not None and source.fullname().endswith("/answer/" + plan["file"]):
            yield frame
        frame = frame.older()


def place_of_access(run: Run) -> Place | None:
    """Where the answer is, after a watchpoint. That stops it one instruction late."""
    frames = list(answer_frames())
    if not frames:
        return None
    line = gdb.find_pc_line(int(frames[0].pc()) - 1).line
    if (frames[-1].name() or "").split("(")[0] == "solve":
        return Place(line)
    return Place(line, index_of("blockIdx"), index_of("threadIdx"), run.launches.hit_count)


def visits(
    place: Place, watch_element: Callable[[Run], gdb.Breakpoint | None]
) -> Iterator[tuple[Place, bool]]:
    """Yields each visit of the thread to the line, and whether it has just used the element."""
    run = Run()
    entering = follow_block(place.block)
    leaving = hidden_breakpoint("warpbook_driver::leave_followed_block")
    at_line = hidden_breakpoint(f"{plan['file']}:{place.line}", equals("threadIdx", place.thread))
    at_line.enabled = False
    watch: gdb.Breakpoint | None = None
    visit = 0
    for _ in range(MOST_STOPS):
        hits = go_on()
        if not hits:
            return
        if watch in hits:
            here = place_of_access(run)
            if here is not None and here[:3] == place[:3]:
                yield here._replace(visit=max(visit, 1)), True
        if at_line in hits:
            visit += 1
            watch = watch or watch_element(run)
            yield place._replace(launch=run.launches.hit_count, visit=visit), False
        if entering in hits or leaving in hits:
            at_line.enabled = entering in hits
            visit = 0
            if watch is not None:
                hidden.remove(watch)
                watch.delete()
                watch = None


def place_of_finding() -> Place | None:
    """Reads a message such as "thread (1, 0) of block 2 reads tile[0][1] in shared memory"."""
    index = r"(\d+|\([\d, ]+\))"
    element = r"(?: (?:reads|writes|atomically updates) (?:\d+ bytes from )?(\w+(?:\[-?\d+\])+))?"
    found = re.search(f": thread {index} of block {index}{element}", plan["fault"])
    if found is None:
        return Place(plan["line"])
    thread, block = (tuple(map(int, re.findall(r"\d+", found[n]) + [0, 0]))[:3] for n in (1, 2))
    name = found[3]

    def watch_element(_run: Run) -> gdb.Breakpoint | None:
        for frame in answer_frames():  # the array has the name that the kernel gives it
            frame.select()
            try:
                return watchpoint(int(gdb.parse_and_eval("&" + name)), 1, gdb.WP_ACCESS)
            except gdb.error:
                pass
        return None

    first: Place | None = None
    place = Place(plan["line"], block, thread)
    for visit, uses_element in visits(place, watch_element if name else lambda _run: None):
        if uses_element or not name:
            return visit
        first = first or visit
    return first


def writers() -> list[Place]:
    """The places that change the wrong value, in order."""
    run = Run()
    run.watch_wrong_value()
    places: list[Place] = []
    while len(places) < MOST_WRITES and go_on():
        places += filter(None, [place_of_access(run)])
    return places


def with_its_visit(writer: Place) -> Place:
    for visit, writes in visits(writer, Run.watch_wrong_value):
        if visit.launch > writer.launch:
            break
        if writes and visit.launch == writer.launch:
            writer = visit
    return writer


def stop_at(place: Place) -> str:
    """Runs to the place, and leaves a breakpoint there. Returns the place in words."""
    run = Run("")
    where = f"{plan['file']}:{place.line}"
    if not place.thread:
        here = int(gdb.newest_frame().pc())
        gdb.Breakpoint(where)
        if all(sal.pc != here for sal in gdb.decode_line(where)[1] or ()):
            go_on()
        return "in the host's code"
    run.launches.ignore_count = place.launch - 1
    go_on()
    forget_breakpoints()
    follow_block(place.block)
    go_on()
    point = gdb.Breakpoint(where)
    point.condition = f"{equals('threadIdx', place.thread)} && {equals('blockIdx', place.block)}"
    point.ignore_count = place.visit - 1
    forget_breakpoints()
    go_on()
    words = f"in thread {place.thread} of block {place.block}"
    words += f", in launch {place.launch}" if place.launch > 1 else ""
    return words + (f", on its visit {place.visit} to this line" if place.visit > 1 else "")


def stop_at_beginning() -> str:
    Run("")
    forget_breakpoints()
    if not plan["kernel"]:
        return "at the start of solve"
    hidden_breakpoint(f"{plan['file']}:{plan['kernel']}")
    go_on()
    return "in the first thread of the first kernel"


def stop_at_writer() -> str:
    places = writers()
    if not places:
        return f"Nothing changes that value, so gdb has stopped {stop_at_beginning()}."
    last = places[-1]
    where = stop_at(with_its_visit(last) if last.thread else last)
    if len(places) == 1:
        return f"gdb has stopped {where}.\nThis line is about to write that value."
    count = len(places)
    which = "one of many changes" if count == MOST_WRITES else f"the last of {count} changes"
    return f"gdb has stopped {where}.\nThis line is about to make {which} to that value."


def stop_at_fault() -> str:
    """Returns why it has stopped there."""
    if plan["line"] > 0 and (place := place_of_finding()):
        return f"gdb has stopped {stop_at(place)}.\nThe line at fault is about to run."
    if plan["crashes"]:
        Run("")
        go_on()
        next(answer_frames(), gdb.newest_frame()).select()
        return "gdb has stopped at the crash."
    if plan["argument"] >= 0:
        return stop_at_writer()
    return f"gdb has stopped {stop_at_beginning()}."


class BytePointer:
    """gdb would print a pointer to pixels as if it were text."""

    def __init__(self, value: gdb.Value) -> None:
        self.address = int(value)

    def to_string(self) -> str:
        return hex(self.address)

    @staticmethod
    def printer_of(value: gdb.Value) -> BytePointer | None:
        kind = value.type.strip_typedefs()
        if kind.code != gdb.TYPE_CODE_PTR:
            return None
        is_bytes = kind.target().strip_typedefs().unqualified().name == "unsigned char"
        return BytePointer(value) if is_bytes else None


def main() -> None:
    gdb.pretty_printers.append(BytePointer.printer_of)
    for command in [
        "set confirm off",
        "set pagination off",
        "set breakpoint always-inserted on",  # which makes a search faster
        "set filename-display basename",
        "set suppress-cli-notifications on",
        # `step` goes only into the answer's own functions.
        "skip -gfile *.hpp",
        "skip -gfile *.h",
        "unset environment",
        *("set environment " + setting for setting in plan["environment"]),
    ]:
        gdb.execute(command, to_string=True)
    if plan["wrapper"]:
        gdb.execute("set exec-wrapper " + shlex.join(plan["wrapper"]))
    try:
        reason = stop_at_fault()
    finally:
        forget_breakpoints()
        gdb.execute("set suppress-cli-notifications off")
    print(reason)
    print("Try: info locals, print threadIdx, print blockIdx, next, continue, quit\n")
    gdb.execute("frame")


main()
