"""A mock of the platform, for a task's tests. It works the same under pytest on your machine and in qbash.

def test_it_counts():
    task = qbash.testing.Mock("count.py")
    task.folder("Runbooks", {"Billing": "Restart billing first."})
    assert task.run(service="billing").output == {"count": 1}
"""

from qbash.testing._mock import Call, Mock, Result, Unexpected

__all__ = ["Call", "Mock", "Result", "Unexpected"]
