site_name: cardfx
site_description: GPU-accelerated card animation for Arcade

theme:
  name: material
  font: false
  palette:
    scheme: slate
    primary: black
    accent: amber
  features:
    - content.code.copy
    - navigation.footer

exclude_docs: "*.py"

nav:
  - Home: index.md
  - Tutorials:
      - A first game: tutorial.md
      - A battler from a spreadsheet: tutorial-battler.md
  - Examples: examples.md
  - Cards:
      - Animation: animation.md
      - One scene: scene.md
      - Feel: feel.md
      - Art and timing: art.md
      - Cards from data: card-lists.md
  - The table:
      - Zones and moves: table.md
      - Asking the player: questions.md
      - Seats and chips: seats.md
      - States, undo and replay: states.md
      - Playing against a server: server.md
  - The screen:
      - Views: views.md
      - Widgets: widgets.md
      - Dialogs: dialogs.md
      - Particles and post effects: particles.md
      - Sound: sound.md
      - Settings and saves: program.md
  - Extending cardfx: extending.md
  - Tools:
      - Command line: command-line.md
      - Testing and shipping: testing.md
      - Profiling: profiling.md
  - About:
      - Performance: performance.md
      - From GSAP, anime.js or Phaser: migrating.md
      - Architecture: architecture.md
      - Limits: limits.md
  - API reference: reference.md

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

validation:
  anchors: warn
  omitted_files: warn

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: google
            docstring_options:
              warn_missing_types: false
              warn_unknown_params: false
            filters:
              - "!^_"
              # What widgets have only for the pointer to call.
              - "!^(handle_|takes_|(blocks_mouse|is_modal|prefers_focus|shortcut|scroller)$)"
              - "!^(outer|draw_key|hit_test)$"
            extensions: [docs/show_options.py]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false
