"""What `mastermind.exe` runs."""

from tournament_cli.main import main

main()
