from backoffice.models import Case, ClosedGap, Run
from core.personal import Part, declare

# A test outlives the conversation that it was made from, but not an erasure.
declare(
    Part("test_cases", Case, contact="customer", expire=None),
    # Each holds a copy of its cases, among them other people's.
    Part("test_runs", Run, contact="customers", expire=None, exported=False),
    Part(
        "test_run_customers",
        Run.customers.through,
        contact="contact",
        one_per=("run",),
        exported=False,
    ),
    Part("closed_gaps", ClosedGap, contact="trace__contact_id", expire=None, exported=False),
)
