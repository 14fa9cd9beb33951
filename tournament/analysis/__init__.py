"""What a codebreaker could know and should guess. Pure, like the domain."""
