site_name: cardfx
site_description: Card games for Arcade, animated on the GPU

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

# A page is named by its heading.
nav:
  - Home: index.md
  - Start:
      - tutorial.md
      - tutorial-battler.md
      - examples.md
  - Run a game:
      - table.md
      - questions.md
      - seats.md
      - states.md
      - server.md
  - Move cards:
      - animation.md
      - feel.md
      - scene.md
      - migrating.md
  - Bring your own cards:
      - art.md
      - card-lists.md
  - Fill the screen:
      - views.md
      - widgets.md
      - dialogs.md
      - particles.md
      - sound.md
  - Ship:
      - program.md
      - web.md
      - command-line.md
      - testing.md
      - profiling.md
  - Go further:
      - extending.md
      - architecture.md
      - performance.md
      - limits.md
      - reference.md

exclude_docs: |
  *.py
  __pycache__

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
            extensions: [docs/reference_extension.py]
            docstring_style: google
            docstring_options:
              warn_missing_types: false
              warn_unknown_params: false
            filters:
              - "!^_"
              # What widgets have only for the pointer to call.
              - "!^(handle_|takes_|(blocks_mouse|is_modal|prefers_focus|shortcut|scroller)$)"
              - "!^(outer|draw_key|hit_test)$"
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false
