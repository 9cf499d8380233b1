from patchwork_doodle.cli import main

main(prog_name="patchwork-doodle")
