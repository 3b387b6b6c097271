from agents.profile import current_profile


def first_active(*department_ids: int | None) -> int | None:
    """No new work goes to a department that was deactivated."""
    if not any(department_ids):
        return None
    active = {department.id for department in current_profile().departments}
    return next((pk for pk in department_ids if pk in active), None)
