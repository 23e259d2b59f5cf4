#!/usr/bin/env python3
"""keylat: key-to-screen latency and resource use of any terminal game (Linux, stdlib only).

Each round starts [server], player A and [opponent B] on their own ptys, plays the
--start script, sits idle, then sends the --keys to A in turn.  Latency is the time
from just before write(pty) to the first byte readable on A's (or B's) pty.

A first byte can also be a gravity tick.  `chance_hit_rate` is the share of equally
long windows that had output while NO key was pressed: a `hit_rate` near it means
that screen does not react to the key, and its latency figures mean nothing.

Commands are split with shlex and exec'd without a shell; they must not daemonize.
Keys take backslash escapes (\\r, \\e, \\x20).
"""
import argparse, fcntl, json, math, os, pty, random, select, shlex, signal
import socket, struct, sys, termios, time
from typing import Any, Optional

now = time.perf_counter
BURST_GAP = 0.005  # output separated by less than this is one redraw
Samples = dict[str, dict[str, float]]  # by process
Round = tuple[dict[str, "Proc"], list[float], tuple[Samples, Samples, Samples]]


def unescape(text: str) -> bytes:
    return text.replace("\\e", "\\x1b").encode().decode("unicode_escape").encode("latin-1")


def tcp_counters() -> dict[int, tuple[int, int]]:
    """{socket inode: (payload bytes acked, received)} in this net namespace (sock_diag)."""
    found = {}
    for family in (socket.AF_INET, socket.AF_INET6):
        with socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, 4) as s:
            req = struct.pack("=BBBxI48x", family, socket.IPPROTO_TCP, 2, 1 << 1)  # INFO, ESTABLISHED
            s.send(struct.pack("=IHHII", 16 + len(req), 20, 0x301, 1, 0) + req)
            done = False
            while not done:
                buf = s.recv(1 << 16)
                while buf:
                    size, kind = struct.unpack_from("=IH", buf)
                    if kind in (2, 3):  # NLMSG_ERROR, NLMSG_DONE
                        done = True
                        break
                    inode, at = struct.unpack_from("=I", buf, 84)[0], 88
                    while at < size:
                        length, attr = struct.unpack_from("=HH", buf, at)
                        if attr == 2:
                            found[inode] = struct.unpack_from("=QQ", buf, at + 4 + 120)
                        at += (length + 3) & ~3
                    buf = buf[(size + 3) & ~3:]
    return found


class Proc:
    def __init__(self, name: str, cmd: str, cols: int, rows: int, term: str) -> None:
        self.name, self.out, argv = name, [], shlex.split(cmd)
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            try:
                fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))
                env = {k: v for k, v in os.environ.items() if k not in ("LINES", "COLUMNS")}
                os.execvpe(argv[0], argv, dict(env, TERM=term))
            except OSError as e:
                print(e, flush=True)
            os._exit(127)

    def sample(self, tcp: dict[int, tuple[int, int]]) -> dict[str, float]:
        base, s = f"/proc/{self.pid}", dict(t=now(), cpu=0, wakeups=0, tx=0, rx=0)
        for tid in os.listdir(f"{base}/task"):
            with open(f"{base}/task/{tid}/status") as f:
                status = dict(line.split(":", 1) for line in f)
            s["wakeups"] += int(status["voluntary_ctxt_switches"])
            s["rss"] = int(status["VmRSS"].split()[0])
        s["cpu"] = time.clock_gettime((~self.pid << 3) | 2)  # that process's CPU-time clock
        for fd in os.listdir(f"{base}/fd"):
            link = os.readlink(f"{base}/fd/{fd}")
            if link.startswith("socket:["):
                tx, rx = tcp.get(int(link[8:-1]), (0, 0))
                s["tx"] += tx
                s["rx"] += rx
        s["tty"] = sum(len(d) for _, d in self.out)
        return s

    def stop(self) -> None:
        os.kill(self.pid, signal.SIGKILL)  # our own unreaped child; no hiscore gets written
        os.waitpid(self.pid, 0)
        os.close(self.fd)


def pump(procs: dict[str, Proc], seconds: float) -> None:
    end, by_fd = now() + seconds, {p.fd: p for p in procs.values()}
    while (left := end - now()) > 0:
        ready = select.select(list(by_fd), [], [], left)[0]
        t = now()
        for fd in ready:
            p = by_fd[fd]
            try:
                data = os.read(fd, 1 << 16)
            except OSError:
                data = b""
            if not data:
                tail = b"".join(d for _, d in p.out)[-200:]
                sys.exit(f"keylat: {p.name} exited early; last output: {tail!r}")
            p.out.append((t, data))


def first_burst(proc: Proc, t0: float, window: float) -> Optional[tuple[float, int]]:
    """(ms to first byte, bytes in that redraw), or None if the window was silent."""
    chunks = [(t, d) for t, d in proc.out if t0 <= t < t0 + window]
    if not chunks:
        return None
    size, last = 0, chunks[0][0]
    for t, d in chunks:
        if t - last > BURST_GAP:
            break
        size, last = size + len(d), t
    return (chunks[0][0] - t0) * 1e3, size


def pct(values: list[float], p: int) -> Optional[float]:
    return round(sorted(values)[math.ceil(len(values) * p / 100) - 1], 3) if values else None


def one_round(a: argparse.Namespace) -> Round:
    procs, (cols, rows) = {}, map(int, a.size.split("x"))

    def sample() -> Samples:
        tcp = tcp_counters()
        return {n: p.sample(tcp) for n, p in procs.items()}

    try:
        for name, cmd in (("server", a.server), ("a", a.cmd), ("b", a.opponent)):
            if cmd:
                procs[name] = Proc(name, cmd, cols, rows, a.term)
                pump(procs, a.spawn_wait)
        for step in a.start:
            who, _, arg = step.partition(":")
            if who == "wait":
                pump(procs, float(arg))
            else:
                os.write(procs[who].fd, unescape(arg))
        s0 = sample()
        pump(procs, a.idle)
        s1, presses, keys = sample(), [], [unescape(k) for k in a.keys]
        for i in range(a.presses):
            presses.append(now())
            os.write(procs["a"].fd, keys[i % len(keys)])
            pump(procs, a.window + random.uniform(0, a.jitter))
        return procs, presses, (s0, s1, sample())
    finally:
        for p in reversed(procs.values()):
            p.stop()


def summarize(a: argparse.Namespace, rounds: list[Round]) -> dict[str, Any]:
    res = {"argv": sys.argv[1:], "presses": a.presses * a.rounds, "loadavg": os.getloadavg()[0]}
    for name in rounds[0][0]:
        r = res[name] = {"rss_kib": max(s[2][name]["rss"] for _, _, s in rounds)}
        for phase, i in (("idle", 0), ("moving", 1)):
            def total(key: str) -> float:
                return sum(s[i + 1][name][key] - s[i][name][key] for _, _, s in rounds)
            r[phase] = {label: round(total(key) * scale / total("t"), 3) for label, key, scale in (
                ("cpu_pct", "cpu", 100), ("wakeups_s", "wakeups", 1), ("tty_B_s", "tty", 1),
                ("tcp_tx_B_s", "tx", 1), ("tcp_rx_B_s", "rx", 1))}
        if name == "server":
            continue
        hits = [h for p, ts, _ in rounds for t in ts if (h := first_burst(p[name], t, a.window))]
        sham = [bool(first_burst(p[name], s[0][name]["t"] + i * a.window, a.window))
                for p, _, s in rounds for i in range(int(a.idle / a.window))]
        ms = [h[0] for h in hits]
        r.update(hits=len(hits), hit_rate=round(len(hits) / res["presses"], 3),
                 chance_hit_rate=round(sum(sham) / len(sham), 3) if sham else None,
                 p50_ms=pct(ms, 50), p90_ms=pct(ms, 90), p99_ms=pct(ms, 99), max_ms=pct(ms, 100),
                 bytes_per_move_p50=pct([h[1] for h in hits], 50))
    return res


def main() -> None:
    ap = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    ap.add_argument("--cmd", required=True, help="player A, who gets the keys")
    ap.add_argument("--opponent", help="player or spectator B, started after A")
    ap.add_argument("--server", help="started before A")
    ap.add_argument("--start", nargs="*", default=[], metavar="STEP", help="a:KEYS, b:KEYS or wait:SECONDS")
    ap.add_argument("--keys", nargs="+", default=[r"\eOD", r"\eOC"], help="sent in turn (default: left, right)")
    ap.add_argument("--presses", type=int, default=100, help="per round (100)")
    ap.add_argument("--rounds", type=int, default=3, help="fresh games, so nobody tops out (3)")
    ap.add_argument("--window", type=float, default=0.08, help="seconds watched after a press (0.08)")
    ap.add_argument("--jitter", type=float, default=0.04, help="random extra gap, seconds (0.04)")
    ap.add_argument("--idle", type=float, default=4, help="seconds of play without keys (4)")
    ap.add_argument("--spawn-wait", type=float, default=0.4)
    ap.add_argument("--size", default="80x24")
    ap.add_argument("--term", default="xterm-256color")
    ap.add_argument("--trace", help="save timestamped presses and output as JSON")
    a = ap.parse_args()
    rounds = [one_round(a) for _ in range(a.rounds)]
    if a.trace:
        with open(a.trace, "w") as f:
            json.dump({"size": a.size, "window": a.window, "rounds": [
                {"presses": ts, "out": {n: [(t, d.decode("latin-1")) for t, d in p.out] for n, p in ps.items()}}
                for ps, ts, _ in rounds]}, f)
    print(json.dumps(summarize(a, rounds), indent=1))


if __name__ == "__main__":
    main()
