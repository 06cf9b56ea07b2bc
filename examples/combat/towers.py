"""A game's own combat, for locogen's balance lab: one tower in each lane.

    locogen balance game.ron --mission tower_defence -- python3 towers.py

It is started once. Each line of its input is a trial, and it answers each with one line.
It takes each enemy at its earliest time, as if the player called every wave early.
"""

import json
import random
import sys
from collections import deque
from dataclasses import dataclass
from typing import TypedDict

LANE_LENGTH = 30.0
LIVES = 10
RELOAD = 0.25
SHOT = 12.0
# Towers are upgraded as the game goes on: a shot gains this share of its first damage each minute.
UPGRADES = 0.3


class Spawn(TypedDict):
    t: float
    wave: int
    lane: str
    health: float
    shield: float
    speed: float
    boss: bool


class Trial(TypedDict):
    seed: str
    players: int
    lanes: list[str]
    time_limit: float
    survival: bool
    spawns: list[Spawn]


class Verdict(TypedDict, total=False):
    won: bool
    seconds: float
    wave: int
    harm: list[float]


@dataclass
class Enemy:
    spawn: Spawn
    health: float
    arrives: float


def play(trial: Trial) -> Verdict:
    dice = random.Random(int(trial["seed"]))
    accuracy = dice.uniform(0.6, 1.0)
    coming = deque(trial["spawns"])
    lanes: dict[str, list[Enemy]] = {lane: [] for lane in trial["lanes"]}
    harm = [0.0] * (1 + max((spawn["wave"] for spawn in coming), default=-1))
    now = 0.0
    while coming or any(lanes.values()):
        now += RELOAD
        if 0 < trial["time_limit"] < now:
            return {"won": trial["survival"], "seconds": now, "harm": harm}
        while coming and coming[0]["t"] <= now:
            spawn = coming.popleft()
            enemy = Enemy(spawn, spawn["health"] + spawn["shield"], now + LANE_LENGTH / spawn["speed"])
            lanes[spawn["lane"]].append(enemy)
        for enemies in filter(None, lanes.values()):
            first = min(enemies, key=lambda enemy: enemy.arrives)
            if dice.random() < accuracy:
                first.health -= SHOT * trial["players"] * (1 + UPGRADES * now / 60)
            for enemy in enemies:
                if enemy.health > 0 and enemy.arrives <= now:
                    harm[enemy.spawn["wave"]] += LIVES if enemy.spawn["boss"] else 1
                    if sum(harm) >= LIVES:
                        return {"won": False, "seconds": now, "wave": enemy.spawn["wave"], "harm": harm}
            enemies[:] = [enemy for enemy in enemies if enemy.health > 0 and enemy.arrives > now]
    return {"won": True, "seconds": now, "harm": harm}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(play(json.loads(line))), flush=True)
