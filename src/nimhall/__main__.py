from nimhall.cli import main

main()
