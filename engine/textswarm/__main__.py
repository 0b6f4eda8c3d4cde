from textswarm.cli import main

raise SystemExit(main())
