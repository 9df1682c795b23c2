import pytest

from tests.support import Rig


def worked_example(*rolls):
    game = Rig("barrier-reef").seat(0, fish=3, energy=5).seat(1, fish=6, energy=7)
    return game.dice(*rolls).play("compete:1")


@pytest.mark.parametrize(("payment", "left"), [("pay:fish", (5, 7)), ("pay:energy", (6, 3))])
def test_worked_example_won(payment, left):
    game = worked_example(2, 5, 3)
    assert game.state.luck["fight 0"].to_come == []
    assert game.asked == (1, "penalty")
    assert game.play(payment).asked == (0, "loot")
    assert game.play("take:coral").asked == (0, "loot")
    assert game.play("take:coral").asked == (0, "action")
    assert (game.fish[1], game.energy[1]) == left
    assert (game.fish[0], game.energy[0], game.players[0].resources["coral"]) == (3, 5, 2)
    assert game.table.bank["coral"] == 8


@pytest.mark.parametrize(("payment", "left"), [("pay:fish", (2, 5)), ("pay:energy", (3, 1))])
def test_worked_example_lost(payment, left):
    game = worked_example(2, 3, 4)
    assert game.asked == (0, "penalty")
    assert game.play(payment).asked == (0, "action")
    assert (game.fish[0], game.energy[0]) == left
    assert (game.fish[1], game.energy[1]) == (6, 7)


def test_only_a_neighbour_with_more_points_can_be_challenged():
    game = Rig("barrier-reef").seat(2, fish=9).seat(3, fish=2)
    assert [option for option in game.options if "compete" in option] == ["compete:3"]


def test_two_seats_have_one_neighbour():
    assert Rig("barrier-reef", seats=2).seat(1, fish=3).options.count("compete:1") == 1


@pytest.mark.parametrize(
    ("fish", "energy", "options"),
    [
        (1, 4, ["pay:fish", "pay:energy"]),
        (1, 3, ["pay:fish"]),
        (0, 4, ["pay:energy"]),
        (0, 3, ["pay:energy"]),
    ],
)
def test_a_penalty_must_be_payable_in_full_or_takes_all_energy(fish, energy, options):
    game = Rig("barrier-reef").seat(0, fish=fish, energy=energy).dice(1, 1).play("compete:1")
    assert game.options == options
    game.play(options[-1])
    assert game.energy[0] == (0 if options[-1] == "pay:energy" else energy)


def test_in_the_classroom_a_challenge_needs_four_energy_and_rolls_two_dice_at_most():
    assert "compete" not in Rig("classroom").seat(1, fish=9).seat(0, energy=3).verbs
    game = Rig("classroom").seat(1, fish=9).seat(0, energy=4).dice(1, 1, 6).play("compete:1")
    assert game.asked == (0, "penalty")


def test_indonesia_has_no_competition():
    assert "compete" not in Rig("indonesia").seat(1, fish=9).verbs
