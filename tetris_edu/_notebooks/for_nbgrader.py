from tetris_edu._classroom.nbgrader import check_on_new_cases

__all__ = ["check_on_new_cases"]
