from patchwork_doodle import Deal, Game, Rules, Turn
from patchwork_doodle.rules.game import check_turn, push
from patchwork_doodle.rules.grid import cells_of


def test_an_illegal_turn_still_takes_its_cells_its_action_and_its_seat():
    game = Game.begin(Deal.from_seed("a"), Rules(mode="team", actions=("shade",)))
    turn = Turn(cells=[(0, 0), (5, 5)], shade=[(8, 8)], player=3)
    assert [fault.code for fault in check_turn(game, turn)] == ["wrong_shape"]
    after = push(game, turn)
    assert cells_of(after.grid) == ((0, 0), (5, 5), (8, 8))
    assert (after.turns_played, after.actions_used) == (1, ("shade",))
    assert after.seats_left == (1, 2, 4, 5, 6)
    assert push(after, Turn()).seats_left == (2, 4, 5, 6)
