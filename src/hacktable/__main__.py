from hacktable.cli import main

main()
