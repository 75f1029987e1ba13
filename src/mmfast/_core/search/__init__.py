"""Branch and bound, and the searches that go with it. They reach outcomes through a `Scanner`."""
