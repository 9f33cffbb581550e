from trictrac_site.cli import main

main()
