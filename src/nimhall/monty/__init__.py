"""The Monty Hall problem: rules, hosts, exact odds and simulation."""
