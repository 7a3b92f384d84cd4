"""A second referee, which shares no code with the first.

It follows the actions. From the events it takes only what chance decides, and checks the rest.
"""

from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

from hushboard.games.specter_ops import events

from .geometry import around, at, bearing, distance, steps_between
from .umpire_position import TRUTH, Position, Shot

TWO_USES = ("velocity-blade", "power-fists", "tangle-line")


class Umpire(Position):
    def follow(self, seat, action, told):
        self._told = told
        self._answers, self._heard = [], []
        getattr(self, f"_{type(action).__name__.lower()}")(seat, action)
        assert self._answers == [
            *((each.agent, each.bearing) for each in self._events(events.Sensed)),
            *((each.agent, at(each.square)) for each in self._events(events.Divined)),
            *((each.agent, each.near) for each in self._events(events.Scented)),
        ]
        for rolled in self._events(events.Rolled):
            self._judge(self.shots.pop(0), rolled)
        self._carry_on()

    def _events(self, kind):
        return [event for event in self._told if isinstance(event, kind)]

    # Choosing and voting

    def _pick(self, seat, pick):
        assert pick.character not in self.characters.values()
        self.characters[seat] = pick.character

    def _equip(self, seat, equip):
        spy = self.spies[seat]
        spy.ready, spy.character = True, equip.character
        spy.hit_points += 2 * (equip.character == "orangutan")
        spy.uses = Counter([*equip.cards, *(card for card in equip.cards if card in TWO_USES)])
        if seat == "agent":
            self.undercover = equip.traitor
            self._begin_round(1)
        elif spy.square == self.vehicle:
            free = (around(self.vehicle) & self.ground.open) - {self.vehicle, *self.hunters.values()}
            free -= {other.square for other in self.spies.values() if other.shown}
            spy.square = at(equip.square) or min(free, default=self.vehicle)
            assert spy.square in free or not free
        spy.ends[self.round] = spy.square

    def _vote(self, seat, vote):
        assert self.undercover
        assert seat != vote.bar
        assert seat not in self.votes
        self.votes[seat] = vote.bar
        if Counter(self.votes.values())[vote.bar] == 3:
            self.barred = vote.bar

    # An agent's turn

    def _sneak(self, seat, sneak):
        spy = self.spies[seat]
        self.orders, self.lies = sneak.orders or self.orders, sneak.lies or self.lies
        if sneak.using:
            self._play(seat, SimpleNamespace(card=sneak.using, square=None))
        self._complete(spy, sneak)
        path = [spy.square, *map(at, sneak.route)]
        surge = max(1, self.map.agent_steps // 2) * (sneak.using == "adrenal-surge")
        assert len(sneak.route) <= self.map.agent_steps + surge
        assert all(distance(*pair) == 1 for pair in pairwise(path))
        assert set(path[1:]) <= self.ground.open - set(map(self._stands, self.hunters))

        seen = path[: spy.shown] + [place for place in path if self._reported(spy, place)]
        decoy = at(sneak.then.square) if sneak.then and sneak.then.card == "holo-decoy" else None
        spy.square, spy.steps, spy.shown = path[-1], len(sneak.route), False
        spy.ends[self.round] = spy.square
        spy.marker = decoy or (seen[-1] if seen else spy.marker)
        self.acted.add(seat)
        self._heard.append(("glimpsed", bool(seen or decoy)))
        self._test_sight()
        self._quick_draw(seat, path, decoy)
        if sneak.then:
            self._play(seat, sneak.then)
        unguarded = self.exits - set(map(self._stands, self.hunters))
        self.escaped = spy.square in unguarded and len(self.done) >= self.map.objectives_needed
        wants = sneak.announce or self.option["completion"] == "automatic"
        if wants and self._who("prophet") and self._at_hand(spy) and not self.escaped:
            spy.announced = self.round
        assert bool(self._events(events.ObjectiveAnnounced)) == (spy.announced == self.round)

    def _complete(self, spy, sneak):
        announced = spy.announced == self.round - 1
        allowed = self._at_hand(spy) if announced or self._who("prophet") in (None, *self.stunned) else set()
        done = {at(event.square) for event in self._events(events.ObjectiveDone)}
        assert done <= allowed
        if sneak.complete:
            assert done == {at(sneak.complete)}
        else:
            assert len(done) == bool(allowed and (announced or self.option["completion"] == "automatic"))
        self.done |= done

    def _quick_draw(self, seat, path, decoy):
        spy, gun = self.spies[seat], self._who("gun")
        if not gun or not self.hunters[gun] or gun in self.stunned:
            return
        seen = [self._sees(gun, spy, place) for place in path]
        draws = (False, True) in pairwise(seen)
        if self._covers(gun):
            # She draws only to keep up appearances, so never at a crossing that nobody else saw.
            draws = any(call.throw.roller == gun for call in self._events(events.RollCalled))
            witnessed = any(self._sees(gun, spy, place) and self._reported(spy, place) for place in path)
            assert witnessed or decoy or not draws
        if draws or decoy in self._sight(gun):
            target = spy.square if spy.shown else spy.marker
            self._shoot(gun, seat, distance(self.hunters[gun], target), dice=1 + (gun in self.facing))

    def _play(self, seat, play):
        spy, place = self.spies[seat], at(play.square)
        assert spy.played != self.round
        assert spy.uses[play.card]
        assert not place or distance(spy.square, place) <= self.far
        spy.played = self.round
        if play.card != "holo-decoy":
            self._heard.append("some card" if play.card in ("adrenal-surge", "stealth-field") else play)
        spy.uses[play.card] -= play.card != "tangle-line"
        match play.card:
            case "stealth-field":
                spy.cloaked = self.round
            case "flash-bang":
                self.blind |= {hunter for hunter in self.hunters if place in self._sight(hunter)}
            case "smoke-grenade":
                self.smoke.append((seat, place, self.round))
            case "holo-decoy":
                assert not spy.shown
                assert any(place in self._sight(hunter) for hunter in self.hunters)
            case "power-fists":
                self._show(spy)
                on_foot = {hunter: there for hunter, there in self.hunters.items() if there}
                self.stunned |= {each for each in on_foot if distance(on_foot[each], spy.square) <= self.near}
            case "tangle-line":
                assert self._sees(play.hunter, spy, spy.square)
                self._show(spy)
                apart = distance(self.hunters[play.hunter], spy.square)
                self.shots.append(Shot(seat, play.hunter, apart, 1, kind="tangle"))

    # A hunter's turn

    def _look(self, hunter, _action=None):
        """False if it exposes him."""
        if hunter in self.blind:
            self.blind.remove(hunter)
            self.facing.pop(hunter, None)
            self.looking = hunter
            self._test_sight()
        return hunter in self.hunters

    def _walk(self, hunter, walk):
        if self._look(hunter):
            steps, pace = (
                steps_between(self.hunters[hunter], at(walk.to), self.ground.open),
                self.map.hunter_steps,
            )
            assert steps <= (
                -(-pace // 2) if hunter in self.stunned else pace + (self._power(hunter) == "beast")
            )
            self.hunters[hunter] = None if at(walk.to) == self.vehicle else at(walk.to)
            assert self.hunters[hunter] or hunter != self.barred
            self._after_move(hunter, walk, steps, ran=steps > pace)

    def _take_controls(self, hunter):
        assert hunter != self.barred
        assert not self.hunters[hunter] or self._power(hunter) == "puppet"

    def _drive(self, hunter, drive):
        if self._look(hunter):
            if steps := steps_between(self.vehicle, at(drive.to), self.ground.roads):
                self._take_controls(hunter)
                assert not self.sensed
            self.vehicle, self.driven = at(drive.to), self.driven + steps
            assert self.driven <= self.map.vehicle_steps
            if drive.get_out:
                assert not self.hunters[hunter]
                self.hunters[hunter] = at(drive.get_out)
                assert steps_between(self.vehicle, at(drive.get_out), self.ground.open) == 1
            self._after_move(hunter, drive, steps + bool(drive.get_out))

    def _sense(self, hunter, sense):
        if self._look(hunter):
            self._take_controls(hunter)
            assert not self.driven
            self.sensed, lies = True, self._lies_for(hunter)
            for seat, spy in self.spies.items():
                moved = spy.steps >= self.map.sensor_steps or self.option["sensor"] == "always"
                true = bearing(self.vehicle, spy.square) if moved else None
                self._answers.append((seat, None if lies.still else lies.sensor or true))
            self._after_move(hunter, sense, 0)

    def _divine(self, hunter, divine):
        if self._look(hunter):
            assert self._power(hunter) == "prophet"
            assert self.round > 2
            for seat, spy in self.spies.items():
                if then := spy.ends.get(self.round - 2):
                    self._answers.append((seat, at(self._lies_for(hunter).vision) or then))
            self._after_move(hunter, divine, 0)

    def _lies_for(self, hunter):
        return self.lies if hunter == self.undercover else TRUTH

    def _after_move(self, hunter, action, steps, ran=False):
        was_stunned, power = hunter in self.stunned, self._power(hunter)
        self._turn_over(hunter)
        self._test_sight()
        self._ambush(hunter)
        if was_stunned or hunter in self.stunned or hunter not in self.hunters:
            return
        if power == "beast" and steps <= self.map.hunter_steps - (1 if self.option["scent"] == "trot" else 2):
            self._scent(hunter)
        if action.attack and self.hunters[hunter]:
            self._attack(hunter, power, action.target, ran)
        if action.face and not all(spy.shown for spy in self.spies.values()):
            assert power == "gun"
            self.facing[hunter] = action.face

    def _ambush(self, hunter):
        cobra, place = self.spies["agent"], self.hunters.get(hunter)
        if cobra.character != "cobra" or not place or (self._covers(hunter) and not cobra.shown):
            return
        beside = distance(place, cobra.square) == 1 and "-" not in bearing(place, cobra.square)
        rolls = [event.roll for event in self._events(events.Stunned | events.AmbushFailed) if event.roll]
        assert len(rolls) == (beside and self.orders.ambush)
        if place == cobra.square or sum(rolls) >= 4:
            self._heard.append(("ambush", rolls))
            self._show(cobra)
            self.stunned |= {hunter} & self.hunters.keys()

    def _scent(self, hunter):
        lie = self._lies_for(hunter).scent
        for seat, spy in self.spies.items():
            if not spy.shown:
                near = distance(self._stands(hunter), spy.square) <= self.far
                self._answers.append((seat, near if lie is None else lie))
                self.called_clear |= near and lie is False

    def _attack(self, hunter, power, named, ran):
        apart = {
            seat: distance(self.hunters[hunter], spy.square)
            for seat, spy in self.spies.items()
            if spy.ready and spy.shown and self._sees(hunter, spy, spy.square)
            if not ran or spy.square == self.hunters[hunter]
        }
        if apart:
            seat = named if named in apart else min(apart, key=apart.get)
            if power == "beast" and not apart[seat]:
                self.shots.append(Shot(hunter, seat, 0, 1, kind="maul"))
            else:
                self._shoot(hunter, seat, apart[seat], 1 + (power == "gun"), 2 * (power == "prophet"))

    # Dice, and the end of a step

    def _roll(self, seat, _action):
        assert self.option["dice"] == "real"
        assert seat == self.shots[0].roller

    def _shoot(self, hunter, seat, apart, dice, bonus=0):
        spy = self.spies[seat]
        spy.disclosed = bool(spy.character)
        if apart and self.orders.blade and spy.uses["velocity-blade"] and spy.parrying != self.round:
            spy.uses["velocity-blade"] -= 1
            spy.parrying = self.round
        bonus -= 3 * (spy.parrying == self.round) + 2 * (spy.character == "spider" and apart < self.far)
        self.shots.append(Shot(hunter, seat, apart, dice if apart else 0, bonus))
        self._heard.append(self.shots[-1])

    def _judge(self, shot, rolled):
        rolls, wild = rolled.rolls, self.option["faces"] == "wild" and shot.kind == "attack"
        assert shot[:3] == (rolled.throw.roller, rolled.throw.target, rolled.throw.distance)
        assert len(rolls) == shot.dice + wild * rolls.count(6)
        fumbled = wild and rolls == (1,) * shot.dice
        hit = not shot.distance or (not fumbled and sum(rolls) + shot.bonus >= shot.distance)
        assert rolled.hit == hit
        if hit and shot.kind == "tangle":
            self.spies[shot.roller].uses["tangle-line"] -= 1
            self.stunned.add(shot.target)
        elif hit:
            self.spies[shot.target].damage += 2 if shot.kind == "maul" and rolls[0] >= 5 else 1

    def _carry_on(self):
        if any(spy.damage >= spy.hit_points for spy in self.spies.values()):
            self.ending = "killed"
        elif self.shots:
            assert self.option["dice"] == "real"
        elif self.escaped:
            self.ending = "escaped"
        else:
            self._clear_smoke()
            if not self.waiting_for and self.round == self.map.rounds:
                self.ending = "out-of-time"
            elif not self.waiting_for:
                self._begin_round(self.round + 1)
                self._clear_smoke()

    def _clear_smoke(self):
        due = self.acted if self.option["smoke"] == "end" else self.waiting_for
        if stale := [cloud for cloud in self.smoke if cloud[0] in due and cloud[2] < self.round]:
            self.smoke = [cloud for cloud in self.smoke if cloud not in stale]
            self._test_sight()
