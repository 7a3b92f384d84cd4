"""What the tests run the firmware and the host on, and what stands in for the machines round them."""
