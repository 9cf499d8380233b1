openapi: 3.1.0
info:
  description: |
    An unofficial referee, scorer and grader for Patchwork Doodle. It keeps nothing between requests.

    **An illegal move is an answer, not an error.** Every body that fits its schema gets 200, with
    `legal` and `violations` wherever a rule can be broken. A body that does not fit gets a problem
    document, with a JSON Pointer for each bad field. Unknown and repeated fields are refused.

    A cell is `[row, column]`, from 0, from the top left. Turns, rounds and players count from 1, and
    so do rows and columns inside sentences, which follow `Accept-Language` (`en` or `it`).
  title: Patchwork Doodle referee
  version: 1.0.0
servers:
- url: /
tags:
- name: Start here
  description: The referee's four questions. Each is also in its own group below.
- name: Scores
  description: What a grid is worth.
- name: Moves
  description: One placement or action at a time.
- name: Games
  description: Cards, deals and whole games.
- name: Assignments
  description: Links to the play page, and the codes that pupils hand in.
- name: Grading
  description: A class's work in; verdicts, feedback and grades out.
- name: Best play
  description: The best game for a deal, and hints. A setting turns these off.
- name: Operations
  description: Probes and metrics.
paths:
  /v1/placements/validate:
    post:
      operationId: validatePlacement
      tags: [Moves, Start here]
      summary: Judge one placement
      description: Says whether the whole patch may be drawn on those cells, or in that pose, and lists
        every fault if it may not.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlacementRequest'
            example:
              grid:
              - '######...'
              - '######...'
              - '######...'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              patch: P3
              cells: [[2, 5], [3, 5], [4, 5], [4, 4]]
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlacementVerdict'
              example:
                legal: false
                violations:
                - code: overlap
                  message: It covers a cell that is already coloured, in row 3, column 6.
                  turn_number: null
                  cells: [[2, 5]]
                cells: [[2, 5], [3, 5], [4, 4], [4, 5]]
                pose:
                  row: 2
                  column: 4
                  rotation: 90
                  mirrored: false
                grid:
                - '######...'
                - '######...'
                - '######...'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/actions/cut:
    post:
      operationId: cutPatch
      tags: [Moves, Start here]
      summary: Judge one cut
      description: A cut is legal when it leaves exactly two pieces and the action, or its repeat, is
        left.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CutRequest'
            example:
              patch: P15
              axis: vertical
              after: 0
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CutVerdict'
              example:
                legal: true
                violations: []
                pieces: ['#/#', '##/.#']
                actions_used: [cut]
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/actions/shade:
    post:
      operationId: shadeCell
      tags: [Moves, Start here]
      summary: Judge the shading of one cell
      description: The cell must be white. A second use of the action spends `repeat`.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShadeRequest'
            example:
              grid:
              - '######...'
              - '######...'
              - '######...'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              cell: [3, 0]
              actions_used: [shade]
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShadeVerdict'
              example:
                legal: true
                violations: []
                grid:
                - '######...'
                - '######...'
                - '######...'
                - '#........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                actions_used: [shade, repeat]
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/scores/round:
    post:
      operationId: scoreRound
      tags: [Scores, Start here]
      summary: Score a round
      description: Gives the score, the area that earns it and the sum. Of areas that score alike it names
        the topmost, then the leftmost, then the wider.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoundScoreRequest'
            example:
              grid:
              - '######...'
              - '######...'
              - '######...'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              - '.........'
              scoring: rectangle
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoundScore'
              example:
                score: 12
                area:
                  row: 0
                  column: 0
                  height: 3
                  width: 6
                empty_cells: 63
                explanation: 3×3 + 3 = 12
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/scores/game:
    post:
      operationId: scoreGame
      tags: [Scores]
      summary: Score a game from its three round ends
      description: The only rule that grids alone can break is that nothing is erased.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameScoreRequest'
            example:
              grids:
              - - '######...'
                - '######...'
                - '######...'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
              - - '######...'
                - '######...'
                - '######...'
                - '######...'
                - '######...'
                - '######...'
                - '.........'
                - '.........'
                - '.........'
              - - '########.'
                - '########.'
                - '########.'
                - '########.'
                - '########.'
                - '########.'
                - '########.'
                - '########.'
                - '.........'
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameScore'
              example:
                legal: true
                violations: []
                rounds:
                - score: 9
                  area:
                    row: 0
                    column: 0
                    height: 3
                    width: 3
                - score: 36
                  area:
                    row: 0
                    column: 0
                    height: 6
                    width: 6
                - score: 64
                  area:
                    row: 0
                    column: 0
                    height: 8
                    width: 8
                empty_cells: 17
                total: 92
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/scores/batch:
    post:
      operationId: scoreBatch
      tags: [Scores]
      summary: Score many grids
      description: Takes up to 10,000 grids, and is quickest when all their rows are strings. A refusal
        points at the first bad grid.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchScoreRequest'
            example:
              grids:
              - - '######...'
                - '######...'
                - '######...'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
              - - '######...'
                - '######...'
                - '######...'
                - '######...'
                - '######...'
                - '######...'
                - '.........'
                - '.........'
                - '.........'
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchScores'
              example:
                scores: [9, 36]
                empty_counts: [63, 45]
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/cuts/list:
    post:
      operationId: listCuts
      tags: [Moves]
      summary: List every cut of a patch
      description: 'Illegal cuts are listed too, with the pieces that they would leave. Under `cut: partial`
        a line has one cut for each stretch that starts and stops at a gap.'
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CutListRequest'
            example:
              patch: P15
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CutList'
              example:
                legal: true
                violations: []
                cuts:
                - axis: horizontal
                  after: 0
                  span: [0, 2]
                  legal: false
                  pieces: ['###', '#', '#']
                  piece_cells: [[[0, 0], [0, 1], [0, 2]], [[1, 0]], [[1, 2]]]
                - axis: vertical
                  after: 0
                  span: [0, 1]
                  legal: true
                  pieces: ['#/#', '##/.#']
                  piece_cells: [[[0, 0], [1, 0]], [[0, 1], [0, 2], [1, 2]]]
                - axis: vertical
                  after: 1
                  span: [0, 1]
                  legal: true
                  pieces: ['##/#.', '#/#']
                  piece_cells: [[[0, 0], [0, 1], [1, 0]], [[0, 2], [1, 2]]]
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/pictures/patch:
    post:
      operationId: drawPatch
      tags: [Moves]
      summary: Draw a card
      description: An SVG picture of a card, or of any shape, such as an option's. A shape that is no
        patch is drawn as a crossed cell, and the picture's title says why.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchPictureRequest'
            example:
              patch: P15
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer. The same bytes come as `application/octet-stream` if `Accept` is just
            that.
          content:
            image/svg+xml:
              schema:
                type: string
              example: <svg xmlns="http://www.w3.org/2000/svg" role="img" width="100" height="70" viewBox="-5
                -5 100 70"><title>A patch of 5 cells</title><path d="M0 0h30v30h-30zM30 0h30v30h-30zM60
                0h30v30h-30zM0 30h30v30h-30zM60 30h30v30h-30z" fill="#77aadd"/><path d="M0 0h30v30h-30zM30
                0h30v30h-30zM60 0h30v30h-30zM0 30h30v30h-30zM60 30h30v30h-30z" fill="none" stroke="#1f2430"
                stroke-opacity=".5"/><path d="M0 0h30M30 0h30M60 0h30M30 30h30M0 60h30M60 60h30M0 0v30M0
                30v30M60 30v30M90 0v30M30 30v30M90 30v30" stroke="#1f2430" stroke-width="3" stroke-linecap="square"/></svg>
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: <svg xmlns="http://www.w3.org/2000/svg" role="img" width="100" height="70" viewBox="-5
                -5 100 70"><title>A patch of 5 cells</title><path d="M0 0h30v30h-30zM30 0h30v30h-30zM60
                0h30v30h-30zM0 30h30v30h-30zM60 30h30v30h-30z" fill="#77aadd"/><path d="M0 0h30v30h-30zM30
                0h30v30h-30zM60 0h30v30h-30zM0 30h30v30h-30zM60 30h30v30h-30z" fill="none" stroke="#1f2430"
                stroke-opacity=".5"/><path d="M0 0h30M30 0h30M60 0h30M30 30h30M0 60h30M60 60h30M0 0v30M0
                30v30M60 30v30M90 0v30M30 30v30M90 30v30" stroke="#1f2430" stroke-width="3" stroke-linecap="square"/></svg>
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/pictures/cut:
    post:
      operationId: drawCut
      tags: [Moves]
      summary: Draw a cut
      description: An SVG picture of the pieces that a cut leaves, legal or not. Each lies where it did
        in the patch, with its own colour and outline. Without `show_answer`, only the line is drawn.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CutPictureRequest'
            example:
              patch: P15
              axis: vertical
              after: 0
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer. The same bytes come as `application/octet-stream` if `Accept` is just
            that.
          content:
            image/svg+xml:
              schema:
                type: string
              example: <svg xmlns="http://www.w3.org/2000/svg" role="img" width="100" height="70" viewBox="-5
                -5 100 70"><title>A patch of 5 cells, cut into 2 pieces</title><path d="M0 0h30v30h-30zM0
                30h30v30h-30z" fill="#77aadd"/><path d="M30 0h30v30h-30zM60 0h30v30h-30zM60 30h30v30h-30z"
                fill="#ee8866"/><path d="M0 0h30v30h-30zM30 0h30v30h-30zM60 0h30v30h-30zM0 30h30v30h-30zM60
                30h30v30h-30z" fill="none" stroke="#1f2430" stroke-opacity=".5"/><path d="M0 0h30M0 60h30M0
                0v30M0 30v30M30 0v30M30 30v30" stroke="#1f2430" stroke-width="3" stroke-linecap="square"/><path
                d="M30 0h30M60 0h30M30 30h30M60 60h30M30 0v30M60 30v30M90 0v30M90 30v30" stroke="#1f2430"
                stroke-width="3" stroke-linecap="square"/></svg>
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: <svg xmlns="http://www.w3.org/2000/svg" role="img" width="100" height="70" viewBox="-5
                -5 100 70"><title>A patch of 5 cells, cut into 2 pieces</title><path d="M0 0h30v30h-30zM0
                30h30v30h-30z" fill="#77aadd"/><path d="M30 0h30v30h-30zM60 0h30v30h-30zM60 30h30v30h-30z"
                fill="#ee8866"/><path d="M0 0h30v30h-30zM30 0h30v30h-30zM60 0h30v30h-30zM0 30h30v30h-30zM60
                30h30v30h-30z" fill="none" stroke="#1f2430" stroke-opacity=".5"/><path d="M0 0h30M0 60h30M0
                0v30M0 30v30M30 0v30M30 30v30" stroke="#1f2430" stroke-width="3" stroke-linecap="square"/><path
                d="M30 0h30M60 0h30M30 30h30M60 60h30M30 0v30M60 30v30M90 0v30M90 30v30" stroke="#1f2430"
                stroke-width="3" stroke-linecap="square"/></svg>
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/placements/list:
    post:
      operationId: listPlacements
      tags: [Moves]
      summary: List every placement
      description: Gives each set of white cells that the whole patch can cover, turned or mirrored at
        will.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlacementListRequest'
            example:
              grid:
              - '#########'
              - '#########'
              - '#########'
              - '#########'
              - '#########'
              - '#########'
              - '#########'
              - '######...'
              - '######...'
              patch: P22
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlacementList'
              example:
                legal: true
                violations: []
                count: 2
                must_pass: false
                placements:
                - cells: [[7, 6], [7, 7], [8, 6], [8, 7]]
                  pose:
                    row: 7
                    column: 6
                    rotation: 0
                    mirrored: false
                - cells: [[7, 7], [7, 8], [8, 7], [8, 8]]
                  pose:
                    row: 7
                    column: 7
                    rotation: 0
                    mirrored: false
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/deals:
    post:
      operationId: createDeal
      tags: [Games]
      summary: Deal a game
      description: The same seed and options give the same deal on any machine, in every release.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DealRequest'
            example:
              seed: 3B Monday
              start_count: 2
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeededDeal'
              example:
                seed: 3B Monday
                deal:
                  cards:
                  - P12
                  - P24
                  - P13
                  - P5
                  - P21
                  - P6
                  - P15
                  - P22
                  - P2
                  - P10
                  - P1
                  - P4
                  - P11
                  - P17
                  - P19
                  - P23
                  - P3
                  - P18
                starts: [S2, S9]
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/cards:
    get:
      operationId: listCards
      tags: [Games]
      summary: List the cards
      description: Wherever a card is taken, any other shape may be given instead.
      security:
      - {}
      - ApiKey: []
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CardList'
              example:
                deck:
                - id: P1
                  shape: '#'
                  size: 1
                  orientations: 1
                - id: P2
                  shape: .#./###/.#.
                  size: 5
                  orientations: 1
                - id: P3
                  shape: '###/..#'
                  size: 4
                  orientations: 8
                - id: P4
                  shape: '#../##./###'
                  size: 6
                  orientations: 4
                - id: P5
                  shape: '##/#.'
                  size: 3
                  orientations: 4
                - id: P6
                  shape: '##../.###'
                  size: 5
                  orientations: 8
                - id: P7
                  shape: '#../###/..#'
                  size: 5
                  orientations: 4
                - id: P8
                  shape: ..#../#####
                  size: 6
                  orientations: 4
                - id: P9
                  shape: .#./###
                  size: 4
                  orientations: 4
                - id: P10
                  shape: '###/##.'
                  size: 5
                  orientations: 8
                - id: P11
                  shape: '##'
                  size: 2
                  orientations: 2
                - id: P12
                  shape: .#../####
                  size: 5
                  orientations: 8
                - id: P13
                  shape: .#./.#./###
                  size: 5
                  orientations: 4
                - id: P14
                  shape: '####'
                  size: 4
                  orientations: 2
                - id: P15
                  shape: '###/#.#'
                  size: 5
                  orientations: 4
                - id: P16
                  shape: '###'
                  size: 3
                  orientations: 2
                - id: P17
                  shape: .#../####/.#..
                  size: 6
                  orientations: 4
                - id: P18
                  shape: '###/..#/..#'
                  size: 5
                  orientations: 4
                - id: P19
                  shape: .#./###
                  size: 4
                  orientations: 4
                - id: P20
                  shape: .#./###/##.
                  size: 6
                  orientations: 4
                - id: P21
                  shape: .#./###/#.#
                  size: 6
                  orientations: 4
                - id: P22
                  shape: '##/##'
                  size: 4
                  orientations: 1
                - id: P23
                  shape: '#..#/####'
                  size: 6
                  orientations: 4
                - id: P24
                  shape: '##./.##/..#'
                  size: 5
                  orientations: 4
                start_deck:
                - id: S1
                  shape: ..#/.##/.#./###
                  size: 7
                  orientations: 8
                - id: S2
                  shape: .#./###/.#./##.
                  size: 7
                  orientations: 8
                - id: S3
                  shape: .#../####/#..#
                  size: 7
                  orientations: 8
                - id: S4
                  shape: ..#./####/.##.
                  size: 7
                  orientations: 8
                - id: S5
                  shape: '##../.#.#/.###'
                  size: 7
                  orientations: 8
                - id: S6
                  shape: .#../####/.#../.#..
                  size: 7
                  orientations: 4
                - id: S7
                  shape: .#.../#####/...#.
                  size: 7
                  orientations: 4
                - id: S8
                  shape: ..#../#####/..#..
                  size: 7
                  orientations: 2
                - id: S9
                  shape: ..###/..#../###..
                  size: 7
                  orientations: 4
                - id: S10
                  shape: ..#../###../..###
                  size: 7
                  orientations: 8
        '401':
          $ref: '#/components/responses/Unauthorized'
  /v1/games/replay:
    post:
      operationId: replayGame
      tags: [Games]
      summary: Replay a game
      description: 'Judges every turn of a record, and describes the game after the last legal one. To
        make a move, append a turn and post the record again: the service keeps nothing.'
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRecord'
            example:
              rules:
                scoring: rectangle
                actions: [shade, cut, repeat]
              deal:
                cards: [P22, P14, P1, '##/#.']
              turns:
              - cells: [[0, 0], [0, 1], [1, 0], [1, 1]]
              - cells: [[2, 0], [2, 1]]
                actions: [cut]
                shade: [[0, 2]]
              - {}
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
              example:
                legal: true
                violations: []
                finished: false
                turns_played: 3
                grid:
                - '###......'
                - '##.......'
                - '##.......'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                - '.........'
                actions_used: [cut, shade]
                rounds: []
                empty_cells: 74
                total: null
                next:
                  turn_number: 4
                  patches: ['##/#.']
                  neighbours: []
                  actions_left: [repeat]
                  must_pass: false
                uses_left:
                  shade: 1
                  cut: 1
                  neighbour: 0
                table: null
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/games/options:
    post:
      operationId: listTurnOptions
      tags: [Games]
      summary: List the next turn's options
      description: 'Together they hold every drawing that a replay would accept as the next turn, and
        no other: of each card on offer, for each seat yet to play, with each use of `cut` and `neighbour`
        that is left. Passing and shading are not listed. With no next card the list is empty.'
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRecord'
            example:
              rules:
                actions: [cut]
              deal:
                cards:
                - '#########/#########/#########/#########/#########/#########/#########/#########/######'
                - P16
              turns:
              - cells:
                - [0, 0]
                - [0, 1]
                - [0, 2]
                - [0, 3]
                - [0, 4]
                - [0, 5]
                - [0, 6]
                - [0, 7]
                - [0, 8]
                - [1, 0]
                - [1, 1]
                - [1, 2]
                - [1, 3]
                - [1, 4]
                - [1, 5]
                - [1, 6]
                - [1, 7]
                - [1, 8]
                - [2, 0]
                - [2, 1]
                - [2, 2]
                - [2, 3]
                - [2, 4]
                - [2, 5]
                - [2, 6]
                - [2, 7]
                - [2, 8]
                - [3, 0]
                - [3, 1]
                - [3, 2]
                - [3, 3]
                - [3, 4]
                - [3, 5]
                - [3, 6]
                - [3, 7]
                - [3, 8]
                - [4, 0]
                - [4, 1]
                - [4, 2]
                - [4, 3]
                - [4, 4]
                - [4, 5]
                - [4, 6]
                - [4, 7]
                - [4, 8]
                - [5, 0]
                - [5, 1]
                - [5, 2]
                - [5, 3]
                - [5, 4]
                - [5, 5]
                - [5, 6]
                - [5, 7]
                - [5, 8]
                - [6, 0]
                - [6, 1]
                - [6, 2]
                - [6, 3]
                - [6, 4]
                - [6, 5]
                - [6, 6]
                - [6, 7]
                - [6, 8]
                - [7, 0]
                - [7, 1]
                - [7, 2]
                - [7, 3]
                - [7, 4]
                - [7, 5]
                - [7, 6]
                - [7, 7]
                - [7, 8]
                - [8, 0]
                - [8, 1]
                - [8, 2]
                - [8, 3]
                - [8, 4]
                - [8, 5]
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TurnOptionList'
              example:
                legal: true
                violations: []
                turn_number: 2
                complete: true
                options:
                - patch: P16
                  shape: '###'
                  actions: []
                  player: null
                  placements:
                  - cells: [[8, 6], [8, 7], [8, 8]]
                - patch: P16
                  shape: '##'
                  actions: [cut]
                  player: null
                  placements:
                  - cells: [[8, 6], [8, 7]]
                  - cells: [[8, 7], [8, 8]]
                - patch: P16
                  shape: '#'
                  actions: [cut]
                  player: null
                  placements:
                  - cells: [[8, 6]]
                  - cells: [[8, 7]]
                  - cells: [[8, 8]]
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/assignments:
    post:
      operationId: createAssignment
      tags: [Assignments]
      summary: Make an assignment's link
      description: 'Nothing is stored: the code holds every choice, and opens the same game in every release.
        It is neither secret nor signed.'
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Assignment'
            example:
              seed: 3B Monday
              rules:
                actions: [shade, cut]
              own_sums: true
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssignmentLink'
              example:
                code: A1124DJ3Y3TDP499WPMT3DXVHF
                play_path: /play?a=A1124DJ3Y3TDP499WPMT3DXVHF
                assignment:
                  seed: 3B Monday
                  rules:
                    mode: classroom
                    scoring: square
                    actions: [shade, cut]
                    cut: full
                  own_deals: false
                  circle_size: 6
                  start_patches: false
                  rubric:
                    weights:
                      following_rules: 50
                      sums: 30
                      play: 20
                  hints: false
                  own_sums: true
                  grader_version: '2'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/assignments/read:
    post:
      operationId: readAssignment
      tags: [Assignments]
      summary: Read an assignment's code or link
      description: One that is mistyped, of another kind or from a later release is the violation `bad_code`.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeRequest'
            example:
              code: https://school.example/play?a=A1124DJ3Y3TDP499WPMT3DXVHF
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssignmentReading'
              example:
                legal: true
                violations: []
                assignment:
                  seed: 3B Monday
                  rules:
                    mode: classroom
                    scoring: square
                    actions: [shade, cut]
                    cut: full
                  own_deals: false
                  circle_size: 6
                  start_patches: false
                  rubric:
                    weights:
                      following_rules: 50
                      sums: 30
                      play: 20
                  hints: false
                  own_sums: true
                  grader_version: '2'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/handins/read:
    post:
      operationId: readHandin
      tags: [Assignments]
      summary: Read a hand-in code
      description: The play page gives a pupil this code. It holds a legal game, finished or not, and
        no name. One that is mistyped, of another kind or from a later release is the violation `bad_code`.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeRequest'
            example:
              code: PD1-HJCQ4-HEEP8-GZFEM-M24DJ-3Y3TD-P499W-PMT3D-4R94
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandInReading'
              example:
                legal: true
                violations: []
                assignment:
                  seed: 3B Monday
                  rules:
                    mode: classroom
                    scoring: square
                    actions: [shade, cut]
                    cut: full
                  own_deals: false
                  circle_size: 6
                  start_patches: false
                  rubric:
                    weights:
                      following_rules: 50
                      sums: 30
                      play: 20
                  hints: false
                  own_sums: true
                  grader_version: '2'
                record:
                  rules:
                    mode: classroom
                    scoring: square
                    actions: [shade, cut]
                    cut: full
                  deal:
                    cards:
                    - P12
                    - P24
                    - P13
                    - P5
                    - P21
                    - P6
                    - P15
                    - P22
                    - P2
                    - P10
                    - P1
                    - P4
                    - P11
                    - P17
                    - P19
                    - P23
                    - P3
                    - P18
                  turns:
                  - cells: [[0, 2], [1, 1], [1, 2], [1, 3], [1, 4]]
                  - cells: [[0, 7], [0, 8], [1, 6], [1, 7], [2, 6]]
                  - cells: [[1, 5], [2, 5], [3, 4], [3, 5], [3, 6]]
                  - cells: [[2, 8], [3, 7], [3, 8]]
                  - cells: [[3, 2], [3, 3], [4, 3], [4, 4], [5, 2], [5, 3]]
                  - cells: [[5, 4], [5, 5], [5, 6], [6, 3], [6, 4]]
                  - cells: [[6, 6], [6, 7], [6, 8], [7, 6], [7, 8]]
                  - cells: [[6, 0], [6, 1], [7, 0], [7, 1]]
                  - cells: [[3, 1], [4, 0], [4, 1], [4, 2], [5, 1]]
                  - cells: [[7, 2], [7, 3], [8, 1], [8, 2], [8, 3]]
                  - actions: [cut]
                  - {}
                  - cells: [[6, 5], [7, 5]]
                  - {}
                  - cells: [[4, 6], [4, 7], [4, 8], [5, 7]]
                  - {}
                  - cells: [[7, 7], [8, 5], [8, 6], [8, 7]]
                  - cells: [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]
                claimed:
                  round_scores: [4, 9, 9]
                  empty_cells: 18
                  total: 4
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/assignments/scorm:
    get:
      operationId: getScormPackage
      tags: [Assignments]
      summary: Get an assignment as a SCORM 1.2 package
      description: Any teacher can upload it to an LMS. It frames this service, so an address that pupils
        could not reach from an LMS, such as a laptop's, is refused with a 409.
      security:
      - {}
      - ApiKey: []
      parameters:
      - in: query
        name: assignment
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 4000
        description: An assignment's code, or its link.
        example: A1124DJ3Y3TDP499WPMT3DXVHF
      - in: query
        name: address
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 500
        description: 'Where pupils'' browsers reach the service. Default: where this request did.'
        example: https://patchwork.example
      - in: query
        name: local
        required: false
        schema:
          type: boolean
        description: Accept an address that is not public https, for an LMS beside it.
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer. The same bytes come as `application/octet-stream` if `Accept` is just
            that.
          content:
            application/zip:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Unusable'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/grades/file:
    post:
      operationId: gradeClassFile
      tags: [Grading]
      summary: Grade a class file
      description: |-
        The file is CSV, a list of names and codes, xlsx, xls, ods, JSON, or a form's or Moodle's zip. It has at most 4 MiB and 300 pupils, and is never stored. Its kind is told from its bytes, so any `Content-Type` will do. It may also come as the part `file` of a `multipart/form-data` form, whose other fields are options. Options prevail over what the file states.

        A pupil who cannot be read has the verdict `unreadable`, and the rest are graded. A file that cannot be read at all is refused, with a `detail` for the teacher: 415 if it is of another kind, 400 if it is damaged, and 422 if it holds no pupils or its cards or rules make no sense.
      security:
      - {}
      - ApiKey: []
      parameters:
      - in: query
        name: format
        description: '`html` is the report; `moodle` and `canvas` are CSV. Default: `json`.'
        schema:
          $ref: '#/components/schemas/GradesFormat'
        required: false
      - in: query
        name: best_play
        description: 'For `html`: add the best game and each pupil''s turning point. Default: false.'
        schema:
          type: boolean
        required: false
      - in: query
        name: show_grades
        description: 'For `html`: show the grade and band on each pupil''s card. Default: false.'
        schema:
          type: boolean
        required: false
      - in: query
        name: column_title
        description: 'For `moodle` and `canvas`: the column''s title. Default: `Patchwork Doodle`.'
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: column_maximum
        description: 'For `moodle` and `canvas`: what grades are out of. Default: 100.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: language
        description: It prevails over `Accept-Language`.
        schema:
          $ref: '#/components/schemas/Language'
        required: false
      - in: query
        name: cards
        description: 'The cards in the order drawn, such as `P7 P3 ##/#.`; `7` and `p7` mean `P7`. In
          table mode: each round''s whole circle, one after another.'
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*(([Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|[#./]{1,200})([ ,;\t\r\n–-]+([Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|[#./]{1,200})){0,23}[
            ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: rolls
        description: 'For table mode: the rolls of the die, such as `1 3 2`.'
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*(([123])([ ,;\t\r\n–-]+([123])){0,16}[ ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: circle_size
        description: 'Default: 6, or 8 if there are over 18 `cards`.'
        schema:
          $ref: '#/components/schemas/CircleSize'
        required: false
      - in: query
        name: seed
        description: Deals the cards, unless `cards` lists them.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: assignment
        description: 'An assignment''s link or code: its rules, deal and rubric.'
        schema:
          type: string
          minLength: 1
          maxLength: 4000
        required: false
      - in: query
        name: mode
        description: 'Default: `classroom`, or `table` if there are `rolls`.'
        schema:
          $ref: '#/components/schemas/Mode'
        required: false
      - in: query
        name: scoring
        description: 'How a round is scored. Default: `square`.'
        schema:
          $ref: '#/components/schemas/Scoring'
        required: false
      - in: query
        name: actions
        description: The special actions that are enabled, such as `shade,cut`.
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*((shade|cut|neighbour|repeat)([ ,;\t\r\n–-]+(shade|cut|neighbour|repeat)){0,3}[
            ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: cut
        description: 'Whether a cut may stop at a gap (`partial`). Default: `full`.'
        schema:
          $ref: '#/components/schemas/CutRule'
        required: false
      - in: query
        name: start_patches
        description: 'Whether plain grids may hold a start patch. Default: false.'
        schema:
          type: boolean
        required: false
      - in: query
        name: rules_weight
        description: 'The weight of following the rules. Default: 50.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: sums_weight
        description: 'The weight of the pupil''s sums. Default: 30.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: play_weight
        description: 'The weight of the play. Default: 20.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: bands
        description: 'Words for grades, each with its lowest: `Good=70,Not yet=0`.'
        schema:
          type: string
          pattern: ^[,;]*(( *[^=,; ][^=,;]{0,39}= ?(100|[1-9]?[0-9]))([,;]+( *[^=,; ][^=,;]{0,39}= ?(100|[1-9]?[0-9]))){0,11}[,;]*)?$
          maxLength: 600
        required: false
      - in: query
        name: grader_version
        description: 'It has no effect: there is one grader.'
        deprecated: true
        schema:
          $ref: '#/components/schemas/GraderVersion'
        required: false
      - in: query
        name: own_sums
        description: 'Whether the pupils were asked for their own sums, so that a blank counts. Default:
          true for the whole class once any pupil has one.'
        schema:
          type: boolean
        required: false
      - in: query
        name: last_turn
        description: The whole class stopped after this turn.
        schema:
          type: integer
          minimum: 1
          maximum: 18
        required: false
      - $ref: '#/components/parameters/Accept-Language'
      requestBody:
        description: The class file. `text/csv` and `multipart/form-data` are taken too. They are not
          listed, because no schema can say which texts hold a class. A generated client can send any
          file to `/v1/grades/upload`.
        required: true
        content:
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/JsonClassFile'
              - type: array
                items: {}
            example:
              deal:
                cards: [P22, P14]
              submissions:
              - id: Pupil One
                paint_log: 11R+12R+21R+22R+31G+32G+33G+34G+
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Grades'
              example:
                grader_version: '2'
                own_sums: false
                results:
                - id: Pupil One
                  verdict: legal
                  violations: []
                  notes: []
                  needs_review: false
                  review: []
                  round_scores: [null, null, null]
                  empty_cells: 73
                  total: -73
                  claims: []
                  grade: 100
                  band: Excellent
                  parts:
                    following_rules: 100
                    sums: null
                    play: 100
                  par: -73
                  rank: 1
                  feedback: 'You can copy a shape: you drew 2 patches correctly. Only 2 white cells stand
                    between you and a square of 3×3: start looking in row 1.'
                  turns:
                  - cells: [[0, 0], [0, 1], [1, 0], [1, 1]]
                  - cells: [[2, 0], [2, 1], [2, 2], [2, 3]]
                  start: null
                summary:
                  count: 1
                  verdicts:
                  - verdict: legal
                    count: 1
                  - verdict: illegal
                    count: 0
                  - verdict: undecided
                    count: 0
                  - verdict: unreadable
                    count: 0
                  ranking:
                  - index: 0
                    id: Pupil One
                    rank: 1
                    total: -73
                  totals:
                    lowest: -73
                    median: -73.0
                    mean: -73.0
                    highest: -73
                  grades:
                    lowest: 100
                    median: 100.0
                    mean: 100.0
                    highest: 100
                  slips: []
                  identical: []
                notices:
                - code: few_cards
                  message: The cards cover only 2 of the 18 turns, so this is graded as a short game.
                    If the class played on, add the other cards.
                  pupils: []
                  turns: []
                  correction: null
                gradebook_notices:
                - code: no_identifier
                  message: Moodle and Canvas know a pupil by an email, a username or an ID number, and
                    that is missing for Pupil One. Add it before you import the grades.
                  pupils: [0]
                  turns: []
                  correction: null
            text/html:
              schema:
                type: string
            text/csv:
              schema:
                type: string
              example: "\uFEFFName,Verdict,Round 1,Round 2,Round 3,White cells,Total,Rank,Rules,Sums,Play,Grade,Band,To\
                \ check,Feedback\r\nPupil One,legal,,,,73,-73,1,100,,100,100,Excellent,,You can copy a\
                \ shape: you drew 2 patches correctly. Only 2 white cells stand between you and a square\
                \ of 3×3: start looking in row 1.\r\n"
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/grades/workbook:
    get:
      operationId: getBlankWorkbook
      tags: [Grading]
      summary: Get a blank workbook
      description: It has a tab for the cards, the rules and the rubric, and a tab a pupil. Once filled
        in, it grades with no options. Any that are given here are filled in already.
      security:
      - {}
      - ApiKey: []
      parameters:
      - in: query
        name: cards
        description: 'The cards in the order drawn, such as `P7 P3 ##/#.`; `7` and `p7` mean `P7`. In
          table mode: each round''s whole circle, one after another.'
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*(([Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|[#./]{1,200})([ ,;\t\r\n–-]+([Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|[#./]{1,200})){0,23}[
            ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: rolls
        description: 'For table mode: the rolls of the die, such as `1 3 2`.'
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*(([123])([ ,;\t\r\n–-]+([123])){0,16}[ ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: circle_size
        description: 'Default: 6, or 8 if there are over 18 `cards`.'
        schema:
          $ref: '#/components/schemas/CircleSize'
        required: false
      - in: query
        name: seed
        description: Deals the cards, unless `cards` lists them.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: assignment
        description: 'An assignment''s link or code: its rules, deal and rubric.'
        schema:
          type: string
          minLength: 1
          maxLength: 4000
        required: false
      - in: query
        name: mode
        description: 'Default: `classroom`, or `table` if there are `rolls`.'
        schema:
          $ref: '#/components/schemas/Mode'
        required: false
      - in: query
        name: scoring
        description: 'How a round is scored. Default: `square`.'
        schema:
          $ref: '#/components/schemas/Scoring'
        required: false
      - in: query
        name: actions
        description: The special actions that are enabled, such as `shade,cut`.
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*((shade|cut|neighbour|repeat)([ ,;\t\r\n–-]+(shade|cut|neighbour|repeat)){0,3}[
            ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: cut
        description: 'Whether a cut may stop at a gap (`partial`). Default: `full`.'
        schema:
          $ref: '#/components/schemas/CutRule'
        required: false
      - in: query
        name: start_patches
        description: 'Whether plain grids may hold a start patch. Default: false.'
        schema:
          type: boolean
        required: false
      - in: query
        name: rules_weight
        description: 'The weight of following the rules. Default: 50.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: sums_weight
        description: 'The weight of the pupil''s sums. Default: 30.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: play_weight
        description: 'The weight of the play. Default: 20.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: bands
        description: 'Words for grades, each with its lowest: `Good=70,Not yet=0`.'
        schema:
          type: string
          pattern: ^[,;]*(( *[^=,; ][^=,;]{0,39}= ?(100|[1-9]?[0-9]))([,;]+( *[^=,; ][^=,;]{0,39}= ?(100|[1-9]?[0-9]))){0,11}[,;]*)?$
          maxLength: 600
        required: false
      - in: query
        name: grader_version
        description: 'It has no effect: there is one grader.'
        deprecated: true
        schema:
          $ref: '#/components/schemas/GraderVersion'
        required: false
      - in: query
        name: own_sums
        description: 'Whether the pupils were asked for their own sums, so that a blank counts. Default:
          true for the whole class once any pupil has one.'
        schema:
          type: boolean
        required: false
      - in: query
        name: last_turn
        description: The whole class stopped after this turn.
        schema:
          type: integer
          minimum: 1
          maximum: 18
        required: false
      - in: query
        name: pupil_count
        description: 'How many tabs for pupils. Default: 25.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: language
        description: It prevails over `Accept-Language`.
        schema:
          $ref: '#/components/schemas/Language'
        required: false
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer. The same bytes come as `application/octet-stream` if `Accept` is just
            that.
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/grades:
    post:
      operationId: gradeClass
      tags: [Grading]
      summary: Grade a class
      description: Gives each pupil a verdict, scores, a check of their own sums, a grade and feedback,
        and sums up the class. What the work cannot show stays null. A sheet is read by the shapes of
        its patches, which may be told apart by colours, numbers or any other labels. A class that takes
        too much search is refused with a 413.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              deal:
                cards: [P22, P14, P22, P3, P2, P8]
              submissions:
              - id: Pupil One
                sheet:
                - [1, 1, 2, 2, 0, 0, 0, 0, 0]
                - [1, 1, 2, 2, 0, 0, 0, 0, 0]
                - [3, 3, 3, 0, 0, 0, 0, 0, 0]
                - [3, 0, 0, 0, 0, 0, 0, 0, 0]
                - [0, 0, 0, 0, 0, 0, 0, 0, 0]
                - [0, 0, 0, 0, 0, 0, 0, 0, 0]
                - [0, 0, 0, 0, 0, 0, 0, 0, 0]
                - [0, 0, 0, 0, 0, 0, 0, 0, 0]
                - [0, 0, 0, 0, 0, 0, 0, 0, 0]
                claimed:
                  round_scores: [3]
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Grades'
              example:
                grader_version: '2'
                own_sums: true
                results:
                - id: Pupil One
                  verdict: legal
                  violations: []
                  notes:
                  - code: numbering_shifted
                    message: From turn 3 on, your numbers are not those of the turns.
                    turn_number: 3
                    cells: [[0, 2], [0, 3], [1, 2], [1, 3], [2, 0], [2, 1], [2, 2], [3, 0]]
                  needs_review: false
                  review: []
                  round_scores: [9, null, null]
                  empty_cells: 69
                  total: -60
                  claims:
                  - item: round_1
                    claimed: 3
                    expected: 9
                    is_correct: false
                    diagnosis: side_not_area
                    unverified: null
                  grade: 25
                  band: Not yet sufficient
                  parts:
                    following_rules: 50
                    sums: 0
                    play: 0
                  par: -38
                  rank: 1
                  feedback: 'You can copy a shape in mirror image, as in turn 4: you drew all 3 of your
                    patches correctly. You passed when there was still room for a patch: next time, turn
                    it round and try again before you pass.'
                  turns:
                  - cells: [[0, 0], [0, 1], [1, 0], [1, 1]]
                  - {}
                  - cells: [[0, 2], [0, 3], [1, 2], [1, 3]]
                  - cells: [[2, 0], [2, 1], [2, 2], [3, 0]]
                  - {}
                  - {}
                  start: null
                summary:
                  count: 1
                  verdicts:
                  - verdict: legal
                    count: 1
                  - verdict: illegal
                    count: 0
                  - verdict: undecided
                    count: 0
                  - verdict: unreadable
                    count: 0
                  ranking:
                  - index: 0
                    id: Pupil One
                    rank: 1
                    total: -60
                  totals:
                    lowest: -60
                    median: -60.0
                    mean: -60.0
                    highest: -60
                  grades:
                    lowest: 25
                    median: 25.0
                    mean: 25.0
                    highest: 25
                  slips:
                  - code: side_not_area
                    count: 1
                  identical: []
                notices:
                - code: few_cards
                  message: The cards cover only 6 of the 18 turns, so this is graded as a short game.
                    If the class played on, add the other cards.
                  pupils: []
                  turns: []
                  correction: null
                gradebook_notices:
                - code: no_identifier
                  message: Moodle and Canvas know a pupil by an email, a username or an ID number, and
                    that is missing for Pupil One. Add it before you import the grades.
                  pupils: [0]
                  turns: []
                  correction: null
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/pictures:
    post:
      operationId: drawPicture
      tags: [Grading]
      summary: Draw a grid
      description: An SVG picture with the scoring area outlined and faults crossed, unless `show_answer`
        is false. A sheet keeps its own colours or labels, and turns show their numbers.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PictureRequest'
            example:
              deal:
                cards: [P22, P14, P22, P3, P2, P8]
              sheet:
              - [1, 1, 2, 2, 0, 0, 0, 0, 0]
              - [1, 1, 2, 2, 0, 0, 0, 0, 0]
              - [3, 3, 3, 0, 0, 0, 0, 0, 0]
              - [3, 0, 0, 0, 0, 0, 0, 0, 0]
              - [0, 0, 0, 0, 0, 0, 0, 0, 0]
              - [0, 0, 0, 0, 0, 0, 0, 0, 0]
              - [0, 0, 0, 0, 0, 0, 0, 0, 0]
              - [0, 0, 0, 0, 0, 0, 0, 0, 0]
              - [0, 0, 0, 0, 0, 0, 0, 0, 0]
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer. The same bytes come as `application/octet-stream` if `Accept` is just
            that.
          content:
            image/svg+xml:
              schema:
                type: string
              example: <svg xmlns="http://www.w3.org/2000/svg" role="img" width="280" height="280" viewBox="-5
                -5 280 280"><title>A grid with 12 coloured cells</title><rect width="270" height="270"
                fill="#fff"/><path d="M0 0h30v30h-30zM30 0h30v30h-30zM0 30h30v30h-30zM30 30h30v30h-30z"
                fill="#77aadd"/><path d="M60 0h30v30h-30zM90 0h30v30h-30zM60 30h30v30h-30zM90 30h30v30h-30z"
                fill="#ee8866"/><path d="M0 60h30v30h-30zM30 60h30v30h-30zM60 60h30v30h-30zM0 90h30v30h-30z"
                fill="#eedd88"/><path d="M0 0h270M0 0v270M0 30h270M30 0v270M0 60h270M60 0v270M0 90h270M90
                0v270M0 120h270M120 0v270M0 150h270M150 0v270M0 180h270M180 0v270M0 210h270M210 0v270M0
                240h270M240 0v270M0 270h270M270 0v270" stroke="#1f2430" stroke-opacity=".3"/><path d="M0
                0h30M30 0h30M0 60h30M30 60h30M0 0v30M0 30v30M60 0v30M60 30v30" stroke="#1f2430" stroke-width="1.5"
                stroke-linecap="square"/><path d="M60 0h30M90 0h30M60 60h30M90 60h30M60 0v30M60 30v30M120
                0v30M120 30v30" stroke="#1f2430" stroke-width="1.5" stroke-linecap="square"/><path d="M0
                60h30M30 60h30M60 60h30M30 90h30M60 90h30M0 120h30M0 60v30M0 90v30M90 60v30M30 90v30"
                stroke="#1f2430" stroke-width="1.5" stroke-linecap="square"/><g class="area"><rect x="0"
                y="0" width="90" height="90" rx="3" fill="none" stroke="#fff" stroke-width="10"/><rect
                x="0" y="0" width="90" height="90" rx="3" fill="none" stroke="#1f2430" stroke-width="5.5"
                /></g><g font-family="sans-serif" font-size="13" text-anchor="middle" stroke="#fff" stroke-opacity=".6"
                stroke-width="3" paint-order="stroke" fill="#1f2430"><text x="15" y="20">1</text><text
                x="45" y="20">1</text><text x="15" y="50">1</text><text x="45" y="50">1</text><text x="75"
                y="20">2</text><text x="105" y="20">2</text><text x="75" y="50">2</text><text x="105"
                y="50">2</text><text x="15" y="80">3</text><text x="45" y="80">3</text><text x="75" y="80">3</text><text
                x="15" y="110">3</text></g></svg>
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: <svg xmlns="http://www.w3.org/2000/svg" role="img" width="280" height="280" viewBox="-5
                -5 280 280"><title>A grid with 12 coloured cells</title><rect width="270" height="270"
                fill="#fff"/><path d="M0 0h30v30h-30zM30 0h30v30h-30zM0 30h30v30h-30zM30 30h30v30h-30z"
                fill="#77aadd"/><path d="M60 0h30v30h-30zM90 0h30v30h-30zM60 30h30v30h-30zM90 30h30v30h-30z"
                fill="#ee8866"/><path d="M0 60h30v30h-30zM30 60h30v30h-30zM60 60h30v30h-30zM0 90h30v30h-30z"
                fill="#eedd88"/><path d="M0 0h270M0 0v270M0 30h270M30 0v270M0 60h270M60 0v270M0 90h270M90
                0v270M0 120h270M120 0v270M0 150h270M150 0v270M0 180h270M180 0v270M0 210h270M210 0v270M0
                240h270M240 0v270M0 270h270M270 0v270" stroke="#1f2430" stroke-opacity=".3"/><path d="M0
                0h30M30 0h30M0 60h30M30 60h30M0 0v30M0 30v30M60 0v30M60 30v30" stroke="#1f2430" stroke-width="1.5"
                stroke-linecap="square"/><path d="M60 0h30M90 0h30M60 60h30M90 60h30M60 0v30M60 30v30M120
                0v30M120 30v30" stroke="#1f2430" stroke-width="1.5" stroke-linecap="square"/><path d="M0
                60h30M30 60h30M60 60h30M30 90h30M60 90h30M0 120h30M0 60v30M0 90v30M90 60v30M30 90v30"
                stroke="#1f2430" stroke-width="1.5" stroke-linecap="square"/><g class="area"><rect x="0"
                y="0" width="90" height="90" rx="3" fill="none" stroke="#fff" stroke-width="10"/><rect
                x="0" y="0" width="90" height="90" rx="3" fill="none" stroke="#1f2430" stroke-width="5.5"
                /></g><g font-family="sans-serif" font-size="13" text-anchor="middle" stroke="#fff" stroke-opacity=".6"
                stroke-width="3" paint-order="stroke" fill="#1f2430"><text x="15" y="20">1</text><text
                x="45" y="20">1</text><text x="15" y="50">1</text><text x="45" y="50">1</text><text x="75"
                y="20">2</text><text x="105" y="20">2</text><text x="75" y="50">2</text><text x="105"
                y="50">2</text><text x="15" y="80">3</text><text x="45" y="80">3</text><text x="75" y="80">3</text><text
                x="15" y="110">3</text></g></svg>
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/sheets/read:
    post:
      operationId: readSheets
      tags: [Grading]
      summary: Read photographed sheets
      description: |-
        A trial: the reader has not met a real child's sheet. It reports what is on the paper, mends nothing and reads no names. Show each doubt to the teacher, and post any that she leaves to `/v1/grades` with the sheet, where they count against nobody.

        The body is one JPEG, PNG, TIFF or PDF, of at most 40 MiB, 55 million pixels and 60 pages, and is never stored. Its kind is told from its bytes, so any `Content-Type` will do but a multipart form's. A file or a page that cannot be read is one of the answer's `problems`.

        The options say what was played, and prevail over a sheet's QR code. With no cards known, each cell is read on its own, which is far less sure.
      security:
      - {}
      - ApiKey: []
      parameters:
      - in: query
        name: cards
        description: 'The cards in the order drawn, such as `P7 P3 ##/#.`; `7` and `p7` mean `P7`. In
          table mode: each round''s whole circle, one after another.'
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*(([Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|[#./]{1,200})([ ,;\t\r\n–-]+([Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|[#./]{1,200})){0,23}[
            ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: rolls
        description: 'For table mode: the rolls of the die, such as `1 3 2`.'
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*(([123])([ ,;\t\r\n–-]+([123])){0,16}[ ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: circle_size
        description: 'Default: 6, or 8 if there are over 18 `cards`.'
        schema:
          $ref: '#/components/schemas/CircleSize'
        required: false
      - in: query
        name: seed
        description: Deals the cards, unless `cards` lists them.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: assignment
        description: 'An assignment''s link or code: its rules, deal and rubric.'
        schema:
          type: string
          minLength: 1
          maxLength: 4000
        required: false
      - in: query
        name: mode
        description: 'Default: `classroom`, or `table` if there are `rolls`.'
        schema:
          $ref: '#/components/schemas/Mode'
        required: false
      - in: query
        name: scoring
        description: 'How a round is scored. Default: `square`.'
        schema:
          $ref: '#/components/schemas/Scoring'
        required: false
      - in: query
        name: actions
        description: The special actions that are enabled, such as `shade,cut`.
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*((shade|cut|neighbour|repeat)([ ,;\t\r\n–-]+(shade|cut|neighbour|repeat)){0,3}[
            ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: cut
        description: 'Whether a cut may stop at a gap (`partial`). Default: `full`.'
        schema:
          $ref: '#/components/schemas/CutRule'
        required: false
      - in: query
        name: start_patches
        description: 'Whether plain grids may hold a start patch. Default: false.'
        schema:
          type: boolean
        required: false
      - in: query
        name: own_sums
        description: 'Whether the pupils were asked for their own sums, so that a blank counts. Default:
          true for the whole class once any pupil has one.'
        schema:
          type: boolean
        required: false
      - in: query
        name: last_turn
        description: The whole class stopped after this turn.
        schema:
          type: integer
          minimum: 1
          maximum: 18
        required: false
      - in: query
        name: corners
        description: 'For a sheet without markers: `x,y` of each corner of its grid, clockwise from the
          grid''s own top left. They hold for every page, and are in the pixels of the file as a viewer
          shows it: at full size, and turned as a JPEG''s EXIF says. A PDF''s pixel is a point, 1/72 inch,
          from the page''s top left.'
        schema:
          type: string
          pattern: ^-?[0-9]{1,6}(\.[0-9]{1,20})?(,-?[0-9]{1,6}(\.[0-9]{1,20})?){7}$
        required: false
      - in: query
        name: language
        description: It prevails over `Accept-Language`.
        schema:
          $ref: '#/components/schemas/Language'
        required: false
      - $ref: '#/components/parameters/Accept-Language'
      requestBody:
        description: A JPEG, PNG, TIFF or PDF.
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              %PDF-1.4
              1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
              2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
              3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 380 258]/Contents 4 0 R>> endobj
              4 0 obj <</Length 656>> stream
              2 0 0 -2 0 258 cm
              q 9 0 0 -9 1 13 cm BI /W 6 /H 6 /IM true /F /AHx ID 005828181000> EI Q
              q 9 0 0 -9 180 13 cm BI /W 6 /H 6 /IM true /F /AHx ID 000078485000> EI Q
              q 9 0 0 -9 180 125 cm BI /W 6 /H 6 /IM true /F /AHx ID 001818106800> EI Q
              q 9 0 0 -9 1 125 cm BI /W 6 /H 6 /IM true /F /AHx ID 004848203000> EI Q
              11 0 0 11 17.5 21.5 cm
              1 .8 .3 rg 0 0 2 2 re f .03 w
              0 0 1 9 re 0 0 9 1 re S
              2 0 1 9 re 0 2 9 1 re S
              4 0 1 9 re 0 4 9 1 re S
              6 0 1 9 re 0 6 9 1 re S
              8 0 1 9 re 0 8 9 1 re S
              .06 w 0.35 0.45 m 0.55 0.25 l 0.55 0.75 l S
              .06 w 1.35 0.45 m 1.55 0.25 l 1.55 0.75 l S
              .06 w 0.35 1.45 m 0.55 1.25 l 0.55 1.75 l S
              .06 w 1.35 1.45 m 1.55 1.25 l 1.55 1.75 l S
              endstream endobj
              trailer <</Root 1 0 R>>
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reading'
              example:
                sheets:
                - page: 1
                  corners: [[35, 43], [233, 43], [233, 241], [35, 241]]
                  code: null
                  assignment: null
                  sheet:
                  - ['1', '1', '', '', '', '', '', '', '']
                  - ['1', '1', '', '', '', '', '', '', '']
                  - ['', '', '', '', '', '', '', '', '']
                  - ['', '', '', '', '', '', '', '', '']
                  - ['', '', '', '', '', '', '', '', '']
                  - ['', '', '', '', '', '', '', '', '']
                  - ['', '', '', '', '', '', '', '', '']
                  - ['', '', '', '', '', '', '', '', '']
                  - ['', '', '', '', '', '', '', '', '']
                  claimed:
                    round_scores: [null, null, null]
                    empty_cells: null
                    total: null
                  doubts: []
                problems: []
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '501':
          $ref: '#/components/responses/NotInstalled'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/tilings:
    post:
      operationId: countTilings
      tags: [Grading]
      summary: Count the ways to fill a region
      description: For the exercise "build a 4×4 square from these pieces; in how many ways?". Patches
        may be turned and mirrored, and need not all be used.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TilingRequest'
            example:
              region: '###/###'
              patches: [P5, P5, P22]
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TilingCount'
              example:
                legal: true
                violations: []
                count: 2
                complete: true
                solutions:
                - tiles:
                  - patch: P5
                    cells: [[0, 0], [0, 1], [1, 0]]
                  - patch: P5
                    cells: [[0, 2], [1, 1], [1, 2]]
                - tiles:
                  - patch: P5
                    cells: [[0, 0], [1, 0], [1, 1]]
                  - patch: P5
                    cells: [[0, 1], [0, 2], [1, 2]]
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/grades/upload:
    post:
      operationId: uploadClassFile
      tags: [Grading]
      summary: Grade a class file from a generated client
      description: 'As `/v1/grades/file`, with one type in and one out: any bytes, and always JSON. A
        file that cannot be read is the violation `unreadable`, whose message is for the teacher.'
      security:
      - {}
      - ApiKey: []
      parameters:
      - in: query
        name: language
        description: It prevails over `Accept-Language`.
        schema:
          $ref: '#/components/schemas/Language'
        required: false
      - in: query
        name: cards
        description: 'The cards in the order drawn, such as `P7 P3 ##/#.`; `7` and `p7` mean `P7`. In
          table mode: each round''s whole circle, one after another.'
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*(([Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|[#./]{1,200})([ ,;\t\r\n–-]+([Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|[#./]{1,200})){0,23}[
            ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: rolls
        description: 'For table mode: the rolls of the die, such as `1 3 2`.'
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*(([123])([ ,;\t\r\n–-]+([123])){0,16}[ ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: circle_size
        description: 'Default: 6, or 8 if there are over 18 `cards`.'
        schema:
          $ref: '#/components/schemas/CircleSize'
        required: false
      - in: query
        name: seed
        description: Deals the cards, unless `cards` lists them.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: assignment
        description: 'An assignment''s link or code: its rules, deal and rubric.'
        schema:
          type: string
          minLength: 1
          maxLength: 4000
        required: false
      - in: query
        name: mode
        description: 'Default: `classroom`, or `table` if there are `rolls`.'
        schema:
          $ref: '#/components/schemas/Mode'
        required: false
      - in: query
        name: scoring
        description: 'How a round is scored. Default: `square`.'
        schema:
          $ref: '#/components/schemas/Scoring'
        required: false
      - in: query
        name: actions
        description: The special actions that are enabled, such as `shade,cut`.
        schema:
          type: string
          pattern: ^[ ,;\t\r\n–-]*((shade|cut|neighbour|repeat)([ ,;\t\r\n–-]+(shade|cut|neighbour|repeat)){0,3}[
            ,;\t\r\n–-]*)?$
          maxLength: 600
        required: false
      - in: query
        name: cut
        description: 'Whether a cut may stop at a gap (`partial`). Default: `full`.'
        schema:
          $ref: '#/components/schemas/CutRule'
        required: false
      - in: query
        name: start_patches
        description: 'Whether plain grids may hold a start patch. Default: false.'
        schema:
          type: boolean
        required: false
      - in: query
        name: rules_weight
        description: 'The weight of following the rules. Default: 50.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: sums_weight
        description: 'The weight of the pupil''s sums. Default: 30.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: play_weight
        description: 'The weight of the play. Default: 20.'
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: bands
        description: 'Words for grades, each with its lowest: `Good=70,Not yet=0`.'
        schema:
          type: string
          pattern: ^[,;]*(( *[^=,; ][^=,;]{0,39}= ?(100|[1-9]?[0-9]))([,;]+( *[^=,; ][^=,;]{0,39}= ?(100|[1-9]?[0-9]))){0,11}[,;]*)?$
          maxLength: 600
        required: false
      - in: query
        name: grader_version
        description: 'It has no effect: there is one grader.'
        deprecated: true
        schema:
          $ref: '#/components/schemas/GraderVersion'
        required: false
      - in: query
        name: own_sums
        description: 'Whether the pupils were asked for their own sums, so that a blank counts. Default:
          true for the whole class once any pupil has one.'
        schema:
          type: boolean
        required: false
      - in: query
        name: last_turn
        description: The whole class stopped after this turn.
        schema:
          type: integer
          minimum: 1
          maximum: 18
        required: false
      - $ref: '#/components/parameters/Accept-Language'
      requestBody:
        description: A CSV, xlsx or JSON file.
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              Name,Grid
              Pupil One,11R+12R+21R+22R+
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UploadVerdict'
              example:
                legal: true
                violations: []
                graded:
                  grader_version: '2'
                  own_sums: false
                  results:
                  - id: Pupil One
                    verdict: undecided
                    violations: []
                    notes: []
                    needs_review: false
                    review: []
                    round_scores: [null, null, 4]
                    empty_cells: 77
                    total: null
                    claims: []
                    grade: null
                    band: null
                    parts:
                      following_rules: null
                      sums: null
                      play: null
                    par: null
                    rank: null
                    feedback: 'You coloured 4 cells of your grid. Next time, aim for a square of 3×3:
                      start in a corner, and fit each patch snugly against the others.'
                    turns: null
                    start: null
                  summary:
                    count: 1
                    verdicts:
                    - verdict: legal
                      count: 0
                    - verdict: illegal
                      count: 0
                    - verdict: undecided
                      count: 1
                    - verdict: unreadable
                      count: 0
                    ranking: []
                    totals: null
                    grades: null
                    slips: []
                    identical: []
                  notices:
                  - code: no_cards
                    message: No list of cards was given, so the patches cannot be checked.
                    pupils: []
                    turns: []
                    correction: null
                  gradebook_notices:
                  - code: no_grade
                    message: Pupil One has no grade and is left out of the files for Moodle and Canvas,
                      so that no grade already there is erased.
                    pupils: [0]
                    turns: []
                    correction: null
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/games/hint:
    post:
      operationId: hintTurn
      tags: [Best play]
      summary: Suggest the next turn
      description: A good turn to append to the record, with a reason that a child can follow. It never
        looks at cards or rolls that the player has not yet seen, even if the deal lists them. A later
        release may suggest a better turn.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRecord'
            example:
              deal:
                cards: [P22, P18]
              turns:
              - cells: [[0, 0], [0, 1], [1, 0], [1, 1]]
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
              example:
                legal: true
                violations: []
                turn:
                  cells: [[0, 2], [1, 2], [2, 0], [2, 1], [2, 2]]
                reason: This finishes your 3×3 square, worth 9 points.
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/games/solve:
    post:
      operationId: solveGame
      tags: [Best play]
      summary: Find the best game
      description: The best way found to finish a game, knowing every card to come, and a total that no
        game can beat. The deal must be whole, or the answer is `bad_deal`. The same request always gets
        the same answer, though a later release may find a better game or a lower bound.
      security:
      - {}
      - ApiKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
            example:
              deal:
                cards:
                - P22
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P21
                - P16
                - P11
                - P7
              turns:
              - cells: [[0, 0], [0, 1], [1, 0], [1, 1]]
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              - {}
              effort: quick
      parameters:
      - $ref: '#/components/parameters/Accept-Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BestGame'
              example:
                legal: true
                violations: []
                total: -50
                upper_bound: -50
                optimal: true
                turns:
                - cells: [[0, 0], [0, 1], [1, 0], [1, 1]]
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - {}
                - cells: [[0, 2], [0, 3], [0, 4]]
                - cells: [[0, 5], [0, 6]]
                - cells: [[1, 2], [2, 0], [2, 1], [2, 2], [3, 0]]
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
  /healthz:
    get:
      operationId: checkLiveness
      tags: [Operations]
      summary: Check that the service is alive
      description: Answers for as long as a worker does.
      security: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                ok: true
  /readyz:
    get:
      operationId: checkReadiness
      tags: [Operations]
      summary: Check that the service wants traffic
      description: Answers 503 from the moment that the service is told to stop, while it still serves.
      security: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                ok: true
        '503':
          $ref: '#/components/responses/Unavailable'
  /metrics:
    get:
      operationId: readMetrics
      tags: [Operations]
      summary: Read the metrics
      description: Request counts and durations by route, over all workers, in Prometheus's text format.
      security: []
      responses:
        '200':
          description: The answer.
          content:
            text/plain:
              schema:
                type: string
components:
  schemas:
    FieldError:
      description: One bad field.
      type: object
      properties:
        pointer:
          type: string
          description: A JSON Pointer into the request's body.
        detail:
          type: string
      required: [detail, pointer]
    Problem:
      description: Why a request was refused (RFC 9457). An illegal move is an answer, never a problem.
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        errors:
          type: array
          description: Always there in a 422.
          items:
            $ref: '#/components/schemas/FieldError'
      required: [detail, status, title, type]
    GridInput:
      type: array
      items:
        anyOf:
        - type: string
          pattern: ^[.0#1xX]{9}$
          maxLength: 9
        - type: array
          items:
            type: [boolean, integer]
            minimum: 0
          minItems: 9
          maxItems: 9
      minItems: 9
      maxItems: 9
      description: Nine rows. A row is a string (`.` or `0` is white; `#`, `1`, `x` or `X` is coloured),
        or nine booleans or whole numbers (`false` or 0 is white).
    PatchInput:
      anyOf:
      - $ref: '#/components/schemas/Patch'
      - type: array
        items:
          anyOf:
          - type: string
            pattern: ^[.0#1xX]{1,9}$
            maxLength: 9
          - type: array
            items:
              type: [boolean, integer]
              minimum: 0
            minItems: 1
            maxItems: 9
        minItems: 1
        maxItems: 9
      description: A card id, a shape such as `##./.##`, or a list of rows written as in a grid. Short
        rows are white to the right.
    Cell:
      type: array
      items:
        type: integer
        minimum: -99
        maximum: 99
      minItems: 2
      maxItems: 2
      description: '`[row, column]`, from 0, from the top left.'
    Rotation:
      type: integer
      enum: [0, 90, 180, 270]
    Pose:
      description: Mirror left to right first, then turn clockwise, then put the top left of the bounding
        box at the row and column. Of equal poses, an answer gives the unmirrored and least turned.
      type: object
      properties:
        row:
          type: integer
          minimum: -99
          maximum: 99
        column:
          type: integer
          minimum: -99
          maximum: 99
        rotation:
          $ref: '#/components/schemas/Rotation'
          description: 'In degrees. Default: 0.'
        mirrored:
          type: boolean
          description: 'Default: false.'
      required: [column, row]
      additionalProperties: false
    PlacementRequest:
      description: 'A grid, a patch, and where it is drawn: either `cells` or `pose`.'
      type: object
      properties:
        grid:
          $ref: '#/components/schemas/GridInput'
        patch:
          $ref: '#/components/schemas/PatchInput'
        cells:
          maxItems: 81
          type: array
          description: In any order.
          items:
            $ref: '#/components/schemas/Cell'
        pose:
          $ref: '#/components/schemas/Pose'
      required: [grid, patch]
      additionalProperties: false
      minProperties: 3
      maxProperties: 3
    Violation:
      description: A broken rule.
      type: object
      properties:
        code:
          type: string
          description: |-
            More values may be added. Today's are:

            - `out_of_bounds`: a cell is off the grid
            - `overlap`: a cell is already coloured
            - `duplicate_cell`: a cell is listed twice
            - `wrong_shape`: the cells are not the patch, nor the declared piece of it
            - `too_many_pieces`: a cut leaves more than two pieces
            - `cut_misses_patch`: a cut separates nothing
            - `action_not_allowed`: the rules do not enable the action
            - `action_used_up`: the action is crossed off
            - `no_neighbour`: there is no neighbour card to take
            - `player_repeated`: a team's player has already played in this round
            - `cell_erased`: a coloured cell is white in a later round
            - `not_buildable`: the cards cannot have built the grid
            - `bad_patch`: a shape is empty, in several parts, or larger than the grid
            - `bad_deal`: the deal does not fit the mode, or has no card for a turn
            - `bad_code`: a link or a hand-in code is mistyped, of another kind, or from a later release
            - `unreadable`: in a class file: the message names the place and the cause
        message:
          type: string
          description: A sentence for a child, in the language asked for.
        turn_number:
          type: [integer, 'null']
          description: From 1. Null where no one turn is at fault.
        cells:
          type: array
          items:
            type: array
            items:
              type: integer
            minItems: 2
            maxItems: 2
          description: The cells at fault, each as `[row, column]`.
      required: [cells, code, message, turn_number]
    Grid:
      type: array
      items:
        type: string
        pattern: ^[#.]{9}$
      minItems: 9
      maxItems: 9
      description: Nine rows, with `#` for a coloured cell and `.` for a white one.
    PlacementVerdict:
      description: Whether a patch may be drawn there.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        cells:
          type: array
          items:
            type: array
            items:
              type: integer
            minItems: 2
            maxItems: 2
          description: The cells drawn, in reading order.
        pose:
          description: Null when the cells are not the patch's shape.
          anyOf:
          - $ref: '#/components/schemas/Pose'
          - type: 'null'
        grid:
          $ref: '#/components/schemas/Grid'
          description: The grid after the move; unchanged if the move is illegal.
      required: [cells, grid, legal, pose, violations]
    Action:
      type: string
      enum: [shade, cut, neighbour, repeat]
    CutRule:
      type: string
      enum: [full, partial]
    Axis:
      type: string
      enum: [horizontal, vertical]
    CutRequest:
      description: One cut of a patch.
      type: object
      properties:
        actions:
          maxItems: 4
          uniqueItems: true
          type: array
          description: 'The enabled actions. Default: all.'
          items:
            $ref: '#/components/schemas/Action'
        actions_used:
          maxItems: 4
          uniqueItems: true
          type: array
          description: 'What is already crossed off. Default: nothing.'
          items:
            $ref: '#/components/schemas/Action'
        patch:
          $ref: '#/components/schemas/PatchInput'
        cut:
          $ref: '#/components/schemas/CutRule'
          description: 'Whether a cut may stop at a gap (`partial`). Default: `full`.'
        axis:
          $ref: '#/components/schemas/Axis'
        after:
          type: integer
          minimum: -99
          maximum: 99
          description: The cut runs between row (or column) `after` and `after + 1` of the trimmed shape.
        span:
          maxItems: 2
          minItems: 2
          type: array
          description: 'The first and last index along the line. For `cut: partial`. Default: the whole
            line.'
          items:
            type: integer
            minimum: -99
            maximum: 99
      required: [after, axis, patch]
      additionalProperties: false
    CutVerdict:
      description: Whether a cut may be made.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        pieces:
          type: array
          description: 'What the cut leaves, legal or not: shapes, trimmed, lying as they did in the patch.'
          items:
            type: string
        actions_used:
          maxItems: 4
          uniqueItems: true
          type: array
          description: What is crossed off, in order of use; unchanged if the move is illegal.
          items:
            $ref: '#/components/schemas/Action'
      required: [actions_used, legal, pieces, violations]
    ShadeRequest:
      description: One cell to colour.
      type: object
      properties:
        actions:
          maxItems: 4
          uniqueItems: true
          type: array
          description: 'The enabled actions. Default: all.'
          items:
            $ref: '#/components/schemas/Action'
        actions_used:
          maxItems: 4
          uniqueItems: true
          type: array
          description: 'What is already crossed off. Default: nothing.'
          items:
            $ref: '#/components/schemas/Action'
        grid:
          $ref: '#/components/schemas/GridInput'
        cell:
          $ref: '#/components/schemas/Cell'
      required: [cell, grid]
      additionalProperties: false
    ShadeVerdict:
      description: Whether a cell may be shaded.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        grid:
          $ref: '#/components/schemas/Grid'
          description: The grid after the move; unchanged if the move is illegal.
        actions_used:
          maxItems: 4
          uniqueItems: true
          type: array
          description: What is crossed off, in order of use; unchanged if the move is illegal.
          items:
            $ref: '#/components/schemas/Action'
      required: [actions_used, grid, legal, violations]
    Scoring:
      type: string
      enum: [square, rectangle, largest_rectangle]
    RoundScoreRequest:
      description: A grid at the end of a round.
      type: object
      properties:
        scoring:
          $ref: '#/components/schemas/Scoring'
          description: 'How a round is scored. Default: `square`.'
        grid:
          $ref: '#/components/schemas/GridInput'
      required: [grid]
      additionalProperties: false
    Area:
      description: The rectangle that scores, by its top left cell.
      type: object
      properties:
        row:
          type: integer
        column:
          type: integer
        height:
          type: integer
        width:
          type: integer
      required: [column, height, row, width]
    RoundScore:
      description: A round's score, with its reason.
      type: object
      properties:
        score:
          type: integer
        area:
          description: Null for an empty grid.
          anyOf:
          - $ref: '#/components/schemas/Area'
          - type: 'null'
        empty_cells:
          type: integer
          description: The number of white cells.
        explanation:
          type: string
          description: The sum, such as `3×3 + 3 = 12`.
      required: [area, empty_cells, explanation, score]
    GameScoreRequest:
      description: A game, by its grids alone.
      type: object
      properties:
        scoring:
          $ref: '#/components/schemas/Scoring'
          description: 'How a round is scored. Default: `square`.'
        grids:
          maxItems: 3
          minItems: 3
          type: array
          description: The grid at each round's end.
          items:
            $ref: '#/components/schemas/GridInput'
      required: [grids]
      additionalProperties: false
    Round:
      description: The score of one round.
      type: object
      properties:
        score:
          type: integer
        area:
          description: Null for an empty grid.
          anyOf:
          - $ref: '#/components/schemas/Area'
          - type: 'null'
      required: [area, score]
    GameScore:
      description: The scores of the grids as they were given, legal or not.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/Round'
        empty_cells:
          type: integer
          description: The white cells of the last grid.
        total:
          type: integer
          description: The round scores, less the white cells.
      required: [empty_cells, legal, rounds, total, violations]
    BatchScoreRequest:
      description: Grids that have nothing to do with each other.
      type: object
      properties:
        scoring:
          $ref: '#/components/schemas/Scoring'
          description: 'How a round is scored. Default: `square`.'
        grids:
          maxItems: 10000
          type: array
          items:
            $ref: '#/components/schemas/GridInput'
      required: [grids]
      additionalProperties: false
    BatchScores:
      description: One number a grid in each list, in the order given.
      type: object
      properties:
        scores:
          type: array
          items:
            type: integer
        empty_counts:
          type: array
          items:
            type: integer
      required: [empty_counts, scores]
    CutListRequest:
      description: A patch to cut.
      type: object
      properties:
        patch:
          $ref: '#/components/schemas/PatchInput'
        cut:
          $ref: '#/components/schemas/CutRule'
          description: 'Whether a cut may stop at a gap (`partial`). Default: `full`.'
      required: [patch]
      additionalProperties: false
    Cut:
      description: A cut that can be tried.
      type: object
      properties:
        axis:
          $ref: '#/components/schemas/Axis'
        after:
          type: integer
          description: The cut runs between row (or column) `after` and `after + 1` of the trimmed shape.
        span:
          maxItems: 2
          minItems: 2
          type: array
          description: The first and last index along the line.
          items:
            type: integer
            minimum: -99
            maximum: 99
        legal:
          type: boolean
          description: True when it leaves exactly two pieces.
        pieces:
          type: array
          description: 'What the cut leaves, legal or not: shapes, trimmed, lying as they did in the patch.'
          items:
            type: string
        piece_cells:
          type: array
          description: For each of `pieces`, its cells in the trimmed patch.
          items:
            type: array
            items:
              type: array
              items:
                type: integer
              minItems: 2
              maxItems: 2
      required: [after, axis, legal, piece_cells, pieces, span]
    CutList:
      description: Every different cut of a patch. Only a shape that is no patch is illegal here.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        cuts:
          type: array
          items:
            $ref: '#/components/schemas/Cut'
      required: [cuts, legal, violations]
    PatchPictureRequest:
      description: A patch to draw.
      type: object
      properties:
        patch:
          $ref: '#/components/schemas/PatchInput'
      required: [patch]
      additionalProperties: false
    CutPictureRequest:
      description: A cut to draw.
      type: object
      properties:
        patch:
          $ref: '#/components/schemas/PatchInput'
        axis:
          $ref: '#/components/schemas/Axis'
        after:
          type: integer
          minimum: -99
          maximum: 99
          description: The cut runs between row (or column) `after` and `after + 1` of the trimmed shape.
        span:
          maxItems: 2
          minItems: 2
          type: array
          description: 'The first and last index along the line. For `cut: partial`. Default: the whole
            line.'
          items:
            type: integer
            minimum: -99
            maximum: 99
        show_answer:
          type: boolean
          description: 'False draws the whole patch with a dashed line, for a quiz. Default: true.'
      required: [after, axis, patch]
      additionalProperties: false
    PlacementListRequest:
      description: A grid, and a patch to draw on it.
      type: object
      properties:
        grid:
          $ref: '#/components/schemas/GridInput'
        patch:
          $ref: '#/components/schemas/PatchInput'
      required: [grid, patch]
      additionalProperties: false
    Placement:
      description: One way to draw a patch.
      type: object
      properties:
        cells:
          type: array
          items:
            type: array
            items:
              type: integer
            minItems: 2
            maxItems: 2
        pose:
          $ref: '#/components/schemas/Pose'
      required: [cells, pose]
    PlacementList:
      description: Every way to draw a patch. Only a shape that is no patch is illegal here.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        count:
          type: integer
        must_pass:
          type: boolean
          description: True when the patch fits nowhere.
        placements:
          type: array
          description: Each set of cells once.
          items:
            $ref: '#/components/schemas/Placement'
      required: [count, legal, must_pass, placements, violations]
    Mode:
      type: string
      enum: [classroom, team, table]
    CircleSize:
      type: integer
      enum: [6, 8]
    DealRequest:
      description: How to deal.
      type: object
      properties:
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: 'Any text. Default: a random one.'
        mode:
          $ref: '#/components/schemas/Mode'
          description: 'How the cards come. Default: `classroom`.'
        circle_size:
          $ref: '#/components/schemas/CircleSize'
          description: 'For `table`. Default: 6.'
        replacement:
          type: boolean
          description: 'Whether a card can come up again. Default: false.'
        start_count:
          type: integer
          minimum: 0
          maximum: 10
          description: 'How many start patches. Default: 0.'
      additionalProperties: false
    Patch:
      type: string
      pattern: ^(P([1-9]|1[0-9]|2[0-4])|S([1-9]|10)|[#./]+)$
      maxLength: 200
      description: 'A card id (`P1` to `P24`, `S1` to `S10`), or a shape: rows of `#` and `.` joined by
        `/`. White margins are trimmed, and short rows are white to the right.'
    Circle:
      description: One round at the table.
      type: object
      properties:
        cards:
          maxItems: 18
          type: array
          description: 6 or 8 cards, clockwise from the first one ahead of the pawn.
          items:
            $ref: '#/components/schemas/Patch'
        rolls:
          maxItems: 18
          type: array
          description: 'The rolls so far: 6 in a whole round, and 5 in the last.'
          items:
            type: integer
            minimum: 1
            maximum: 3
      required: [cards]
      additionalProperties: false
    Deal:
      description: The cards of a game, as far as they are known.
      type: object
      properties:
        cards:
          maxItems: 18
          type: array
          description: For `classroom` and `team`, in order.
          items:
            $ref: '#/components/schemas/Patch'
        circles:
          maxItems: 3
          type: array
          description: 'For `table`: one a round.'
          items:
            $ref: '#/components/schemas/Circle'
      additionalProperties: false
    SeededDeal:
      description: A whole deal, ready for a game record.
      type: object
      properties:
        seed:
          type: string
          description: It gives the same deal in every release.
        deal:
          $ref: '#/components/schemas/Deal'
        starts:
          type: array
          description: A different start patch for each player.
          items:
            type: string
      required: [deal, seed, starts]
    Card:
      description: A printed card.
      type: object
      properties:
        id:
          type: string
        shape:
          type: string
          description: Rows of `#` and `.`, joined by `/`.
        size:
          type: integer
          description: The number of cells.
        orientations:
          type: integer
          description: In how many different ways it can lie, from 1 to 8.
      required: [id, orientations, shape, size]
    CardList:
      description: Every card that has an id.
      type: object
      properties:
        deck:
          type: array
          description: The classroom deck.
          items:
            $ref: '#/components/schemas/Card'
        start_deck:
          type: array
          description: The start patches.
          items:
            $ref: '#/components/schemas/Card'
      required: [deck, start_deck]
    Rules:
      description: The variants in play. With none given, it is the base game.
      type: object
      properties:
        mode:
          $ref: '#/components/schemas/Mode'
          description: 'How the cards come. Default: `classroom`.'
        scoring:
          $ref: '#/components/schemas/Scoring'
          description: 'How a round is scored. Default: `square`.'
        actions:
          maxItems: 4
          uniqueItems: true
          type: array
          description: 'The special actions that are enabled. Default: none.'
          items:
            $ref: '#/components/schemas/Action'
        cut:
          $ref: '#/components/schemas/CutRule'
          description: 'Whether a cut may stop at a gap (`partial`). Default: `full`.'
      additionalProperties: false
    TurnAction:
      type: string
      enum: [cut, neighbour]
    Turn:
      description: One turn. Without `cells` it is a pass.
      type: object
      properties:
        cells:
          maxItems: 81
          type: array
          description: Where the patch, or the piece cut from it, is drawn.
          items:
            $ref: '#/components/schemas/Cell'
        actions:
          maxItems: 8
          type: array
          description: The referee works out which cut or neighbour fits the cells.
          items:
            $ref: '#/components/schemas/TurnAction'
        shade:
          maxItems: 81
          type: array
          description: Cells coloured with the `shade` action.
          items:
            $ref: '#/components/schemas/Cell'
        player:
          type: [integer, 'null']
          minimum: 1
          maximum: 6
          description: 'For `team`: whose card is drawn. Default: the lowest seat yet to play.'
      additionalProperties: false
    Start:
      description: A start patch, drawn before the first turn. It is never cut, and cannot be passed.
      type: object
      properties:
        patch:
          $ref: '#/components/schemas/Patch'
        cells:
          maxItems: 81
          type: array
          description: Where it is drawn.
          items:
            $ref: '#/components/schemas/Cell'
      required: [cells, patch]
      additionalProperties: false
    GameRecord:
      description: A game, finished or not. To make a move, append a turn and post the record again.
      type: object
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/Deal'
        turns:
          maxItems: 18
          type: array
          description: The turns so far, in the order played.
          items:
            $ref: '#/components/schemas/Turn'
        start:
          $ref: '#/components/schemas/Start'
      required: [deal]
      additionalProperties: false
    NextTurn:
      description: What the next turn may do.
      type: object
      properties:
        turn_number:
          type: integer
        patches:
          type: array
          description: 'What may be drawn with no action: one card, or several on the last turn at the
            table and for the team seats yet to play, lowest first.'
          items:
            type: string
        neighbours:
          type: array
          description: At the table, the cards just before and after the pawn's.
          items:
            type: string
        actions_left:
          maxItems: 4
          uniqueItems: true
          type: array
          description: The enabled actions that are not crossed off.
          items:
            $ref: '#/components/schemas/Action'
        must_pass:
          type: boolean
          description: True when none of `patches` fits anywhere, actions aside.
      required: [actions_left, must_pass, neighbours, patches, turn_number]
    UsesLeft:
      type: object
      additionalProperties:
        type: integer
      description: How often each of `shade`, `cut` and `neighbour` could still be used. All three are
        always there. An unspent `repeat` counts for each, though only one can have it.
    Awaited:
      type: string
      enum: [roll, circle]
    Table:
      description: The table before the next turn.
      type: object
      properties:
        circle:
          type: array
          description: The cards before the next turn's roll, clockwise from the first one ahead of the
            pawn. While a circle is awaited, those left over for it. Empty once the game is over.
          items:
            type: string
        awaiting:
          anyOf:
          - $ref: '#/components/schemas/Awaited'
          - type: 'null'
          description: 'What the deal lacks for the next turn: one more `roll` in its last circle, or
            a new `circle` with its first roll. Null if it lacks nothing, or must be corrected first.'
      required: [awaiting, circle]
    Replay:
      description: The game after its last legal turn. The violations are those of the first illegal one.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        finished:
          type: boolean
        turns_played:
          type: integer
        grid:
          $ref: '#/components/schemas/Grid'
        actions_used:
          maxItems: 4
          uniqueItems: true
          type: array
          description: What is crossed off, in order of use.
          items:
            $ref: '#/components/schemas/Action'
        rounds:
          type: array
          description: The finished rounds.
          items:
            $ref: '#/components/schemas/Round'
        empty_cells:
          type: integer
        total:
          type: [integer, 'null']
          description: Null until the game is finished.
        next:
          description: Null when the game is over, or its next card is unknown.
          anyOf:
          - $ref: '#/components/schemas/NextTurn'
          - type: 'null'
        uses_left:
          $ref: '#/components/schemas/UsesLeft'
        table:
          description: Null unless the mode is `table`.
          anyOf:
          - $ref: '#/components/schemas/Table'
          - type: 'null'
      required:
      - actions_used
      - empty_cells
      - finished
      - grid
      - legal
      - next
      - rounds
      - table
      - total
      - turns_played
      - uses_left
      - violations
    Drawing:
      description: One place for an option's shape.
      type: object
      properties:
        cells:
          type: array
          items:
            type: array
            items:
              type: integer
            minItems: 2
            maxItems: 2
          description: In reading order.
      required: [cells]
    TurnOption:
      description: A shape that the next turn may draw. To play it, append a turn with its `actions`,
        its `player`, and the `cells` of one placement.
      type: object
      properties:
        patch:
          type: string
          description: The card.
        shape:
          type: string
          description: The card's shape, or a piece's. Pieces that are alike when turned come once.
        actions:
          maxItems: 8
          type: array
          description: What the turn must declare.
          items:
            $ref: '#/components/schemas/TurnAction'
        player:
          type: [integer, 'null']
          description: 'For `team`: whose card it is. Null in the other modes.'
        placements:
          type: array
          description: Each set of cells once. Never empty.
          items:
            $ref: '#/components/schemas/Drawing'
      required: [actions, patch, placements, player, shape]
    TurnOptionList:
      description: What may be drawn after the last legal turn. The violations are as in a replay.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        turn_number:
          type: [integer, 'null']
          description: The turn that the options are for. Null when there is no next card.
        complete:
          type: boolean
          description: 'False if the list stops early: past 500 shapes, whether or not they fit, or 100,000
            placements. The printed cards reach neither.'
        options:
          type: array
          description: Those with the fewest cuts come first.
          items:
            $ref: '#/components/schemas/TurnOption'
      required: [complete, legal, options, turn_number, violations]
    Weights:
      description: How much each part counts. Only the ratios matter, and 0 leaves a part out.
      type: object
      properties:
        following_rules:
          type: integer
          minimum: 0
          maximum: 100
          description: 'Default: 50.'
        sums:
          type: integer
          minimum: 0
          maximum: 100
          description: 'Default: 30.'
        play:
          type: integer
          minimum: 0
          maximum: 100
          description: 'Default: 20.'
      additionalProperties: false
    Band:
      description: A word for the grades from `minimum` up to the next band.
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 40
        minimum:
          type: integer
          minimum: 0
          maximum: 100
      required: [minimum, name]
      additionalProperties: false
    Rubric:
      description: How to grade.
      type: object
      properties:
        weights:
          $ref: '#/components/schemas/Weights'
        bands:
          maxItems: 12
          minItems: 1
          type: array
          description: 'In any order. Default: the six judgements of an Italian school report.'
          items:
            $ref: '#/components/schemas/Band'
      additionalProperties: false
    GraderVersion:
      type: string
      enum: ['1', '2']
    Assignment:
      description: All that a teacher chooses for a game on the play page.
      type: object
      properties:
        seed:
          type: string
          minLength: 1
          maxLength: 60
          description: 'Deals the cards. Default: a random one.'
        rules:
          $ref: '#/components/schemas/Rules'
        own_deals:
          type: boolean
          description: 'Whether each pupil gets a different deal. Default: false.'
        circle_size:
          $ref: '#/components/schemas/CircleSize'
          description: 'For `table`. Default: 6.'
        start_patches:
          type: boolean
          description: 'Whether a game opens with a start patch. Default: false.'
        rubric:
          $ref: '#/components/schemas/Rubric'
        hints:
          type: boolean
          description: 'Whether pupils may ask for hints. Default: false.'
        own_sums:
          type: boolean
          description: 'Whether pupils work out their own scores. Default: false.'
        grader_version:
          $ref: '#/components/schemas/GraderVersion'
          description: 'It has no effect: there is one grader.'
          deprecated: true
      additionalProperties: false
    AssignmentLink:
      description: An assignment, and how to open it.
      type: object
      properties:
        code:
          type: string
          description: Capital letters and digits.
        play_path:
          type: string
          description: The play page. Like a route, it follows the service's URL, prefix included.
        assignment:
          description: Every choice, filled in. Only the default `bands` are left out, since their words
            follow the reader's language. Posted to `/v1/assignments`, it gives the assignment's code.
          $ref: '#/components/schemas/Assignment'
      required: [assignment, code, play_path]
    CodeRequest:
      description: A code as someone typed or pasted it.
      type: object
      properties:
        code:
          type: string
          minLength: 0
          maxLength: 4000
          description: Case, spaces and dashes do not matter. An assignment's may be its whole link.
      required: [code]
      additionalProperties: false
    AssignmentReading:
      description: What an assignment's code holds.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        assignment:
          description: Every choice, filled in. Only the default `bands` are left out, since their words
            follow the reader's language. Posted to `/v1/assignments`, it gives the assignment's code.
            Null for a bad code.
          anyOf:
          - $ref: '#/components/schemas/Assignment'
          - type: 'null'
      required: [assignment, legal, violations]
    PlayedTurn:
      description: A turn in an answer, which a record takes as it is. Its `player` is never null.
      type: object
      properties:
        cells:
          maxItems: 81
          type: array
          description: Where the patch, or the piece cut from it, is drawn.
          items:
            $ref: '#/components/schemas/Cell'
        actions:
          maxItems: 8
          type: array
          description: The referee works out which cut or neighbour fits the cells.
          items:
            $ref: '#/components/schemas/TurnAction'
        shade:
          maxItems: 81
          type: array
          description: Cells coloured with the `shade` action.
          items:
            $ref: '#/components/schemas/Cell'
        player:
          type: integer
          minimum: 1
          maximum: 6
          description: 'For `team`: whose card is drawn. Default: the lowest seat yet to play.'
      additionalProperties: false
    PlayedGame:
      description: A game record in an answer. Any route that takes a record takes it as it is.
      type: object
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/Deal'
        turns:
          maxItems: 18
          type: array
          items:
            $ref: '#/components/schemas/PlayedTurn'
        start:
          $ref: '#/components/schemas/Start'
      required: [deal]
      additionalProperties: false
    Claimed:
      description: The pupil's own sums. Any may be missing or null.
      type: object
      properties:
        round_scores:
          maxItems: 3
          type: [array, 'null']
          description: From round 1.
          items:
            anyOf:
            - type: integer
              minimum: -9999
              maximum: 9999
            - type: 'null'
        empty_cells:
          anyOf:
          - type: integer
            minimum: -9999
            maximum: 9999
          - type: 'null'
        total:
          anyOf:
          - type: integer
            minimum: -9999
            maximum: 9999
          - type: 'null'
      additionalProperties: false
    HandInReading:
      description: What a hand-in code holds. For a bad code, all three parts are null.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        assignment:
          description: Every choice but `bands`, which a hand-in does not hold.
          anyOf:
          - $ref: '#/components/schemas/Assignment'
          - type: 'null'
        record:
          description: The game, ready for a replay.
          anyOf:
          - $ref: '#/components/schemas/PlayedGame'
          - type: 'null'
        claimed:
          description: The pupil's own sums. Null unless `own_sums` asked for them.
          anyOf:
          - $ref: '#/components/schemas/Claimed'
          - type: 'null'
      required: [assignment, claimed, legal, record, violations]
    GradesFormat:
      type: string
      enum: [json, html, csv, xlsx, moodle, canvas]
    Language:
      type: string
      enum: [en, it]
    JsonClassFile:
      description: As a `GradeRequest`, but a submission that does not fit is `unreadable`, and is no
        error.
      type: object
      properties:
        assignment:
          type: string
          minLength: 1
          maxLength: 4000
          description: An assignment's link or code, in place of `rules`, `deal` and `rubric`. What is
            given beside it prevails.
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/Deal'
        rubric:
          $ref: '#/components/schemas/Rubric'
        start_patches:
          type: boolean
          description: 'Whether plain grids may hold one of the ten start patches. Default: false.'
        grader_version:
          $ref: '#/components/schemas/GraderVersion'
          description: 'It has no effect: there is one grader.'
          deprecated: true
        own_sums:
          type: boolean
          description: 'Whether the pupils were asked for their own sums, so that a blank counts. Default:
            true for the whole class once any pupil has one.'
        last_turn:
          type: integer
          minimum: 1
          maximum: 18
          description: The whole class stopped after this turn.
        submissions:
          type: array
          description: Each is meant to be a `Submission`.
          items: {}
      required: [submissions]
      additionalProperties: false
    Correction:
      description: The whole deal, corrected, as the options `cards` and `rolls` take it.
      type: object
      properties:
        cards:
          type: array
          description: In table mode, one whole circle after another.
          items:
            type: string
        rolls:
          type: array
          description: Empty, except in table mode.
          items:
            type: integer
      required: [cards, rolls]
    Notice:
      description: Something for the teacher to know. It changes no grade.
      type: object
      properties:
        code:
          type: string
          description: |-
            More values may be added. Today's are:

            - `no_cards`: without a deal, the patches cannot be checked
            - `faulty_cards`: the deal makes no sense
            - `few_cards`: the deal covers fewer than 18 turns
            - `card_suspect`: most of the class drew something else than a listed card
            - `cards_swapped`: most of the class drew two cards in the other order
            - `card_missing`: most of the class drew a card that the list skips
            - `card_extra`: the list has a card, perhaps twice, that most of the class never drew
            - `roll_suspect`: most of the class played as if the die had shown another number
            - `handed_in_twice`: several submissions seem to be one pupil's
            - `sums_counted`: these pupils wrote no sums, which count because others did
            - `no_grade`: these pupils are left out of the gradebook
            - `no_identifier`: an LMS cannot match these pupils
            - `shared_identifier`: different pupils have one identifier, which the gradebook leaves out
        message:
          type: string
        pupils:
          type: array
          description: Whom it concerns, by place in `results`.
          items:
            type: integer
        turns:
          type: array
          description: The turns that it concerns, from 1.
          items:
            type: integer
        correction:
          description: The deal that would fit the work.
          anyOf:
          - $ref: '#/components/schemas/Correction'
          - type: 'null'
      required: [code, correction, message, pupils, turns]
    Note:
      description: A slip of writing that breaks no rule of the game, and how it was read.
      type: object
      properties:
        code:
          type: string
          description: |-
            More values may be added. Today's are:

            - `numbering_shifted`: from some turn on, the numbers are behind or ahead of the turns
            - `numbers_swapped`: two patches have each other's numbers
            - `wrong_number`: a patch, or a cell of one, has another turn's number
        message:
          type: string
          description: For the pupil, in the language asked for.
        turn_number:
          type: [integer, 'null']
          description: The first turn concerned, as read.
        cells:
          type: array
          items:
            type: array
            items:
              type: integer
            minItems: 2
            maxItems: 2
          description: The cells concerned, each as `[row, column]`.
      required: [cells, code, message, turn_number]
    Review:
      description: A reason for the teacher to look at a pupil's work herself.
      type: object
      properties:
        code:
          type: string
          description: |-
            More values may be added. Today's are:

            - `unexplained`: no reading of the work explains it
            - `few_colours`: too many touching patches share a label for a fault to show
            - `same_grids`: the last grid was given for every round
            - `unfinished`: the work stops early; `last_turn` makes it a short game
            - `beyond_the_end`: there are patches after the last card, or after `last_turn`
            - `gave_up`: the search ran out
            - `fault_unplaced`: there is a fault, which another reading would put in another turn
            - `doubts`: some cells or sums may have been misread
        message:
          type: string
          description: For the teacher, in the language asked for.
      required: [code, message]
    UnverifiedCheck:
      description: A total checked against the pupil's own round scores, which nothing can confirm.
      type: object
      properties:
        expected:
          type: integer
        is_correct:
          type: boolean
      required: [expected, is_correct]
    Claim:
      description: One number that the pupil wrote.
      type: object
      properties:
        item:
          type: string
          description: '`round_1`, `round_2`, `round_3`, `empty_cells` or `total`.'
        claimed:
          type: integer
        expected:
          type: [integer, 'null']
          description: Null where the truth cannot be known.
        is_correct:
          type: [boolean, 'null']
          description: Null where the truth cannot be known.
        diagnosis:
          type: [string, 'null']
          description: |-
            The likely slip, if any. More values may be added. Today's are:

            - `side_not_area`: the square's side, in place of its cells
            - `other_rectangle`: right under the other reading of the rectangle rule; it costs no marks
            - `rectangle_area`: all the cells of a rectangle: 18 for 6×3
            - `smaller_square`: a square, but not the largest
            - `perimeter`: the way round the area, in place of its cells
            - `white_not_subtracted`: the round scores alone
            - `white_added`: the white cells added, not subtracted
            - `carried_error`: a total that is right for the pupil's own numbers; it costs no marks
            - `minus_dropped`: a total below zero, written without its minus
            - `coloured_counted`: the coloured cells, in place of the white ones
        unverified:
          description: Only for a total that cannot be known.
          anyOf:
          - $ref: '#/components/schemas/UnverifiedCheck'
          - type: 'null'
      required: [claimed, diagnosis, expected, is_correct, item, unverified]
    Parts:
      description: The parts of a grade, each from 0 to 100. One that is null drops out.
      type: object
      properties:
        following_rules:
          type: [integer, 'null']
          description: For drawing the patches correctly.
        sums:
          type: [integer, 'null']
          description: For the pupil's own sums.
        play:
          type: [integer, 'null']
          description: For the total, against par.
      required: [following_rules, play, sums]
    Result:
      description: One pupil's result. Scores describe the grid as the pupil drew it.
      type: object
      properties:
        id:
          type: string
        verdict:
          type: string
          description: |-
            More values may be added. Today's are:

            - `legal`: no rule is broken; for a last grid alone, only that the cards could have built it
            - `illegal`: see the violations
            - `undecided`: there is no sound deal, or the search ran out; or else see `review`
            - `unreadable`: in a class file: this pupil's work could not be read
            - `absent`: the pupil did not play
        violations:
          type: array
          description: Of every faulty turn.
          items:
            $ref: '#/components/schemas/Violation'
        notes:
          type: array
          description: Empty for tidy work.
          items:
            $ref: '#/components/schemas/Note'
        needs_review:
          type: boolean
          description: Whether the teacher should look at this work herself.
        review:
          type: array
          description: Why she should.
          items:
            $ref: '#/components/schemas/Review'
        round_scores:
          type: array
          description: Three; null if unknown or unplayed.
          items:
            type: [integer, 'null']
        empty_cells:
          type: [integer, 'null']
          description: Null if it cannot be known.
        total:
          type: [integer, 'null']
          description: Null if a round that was played is unknown.
        claims:
          type: array
          description: One for each number claimed.
          items:
            $ref: '#/components/schemas/Claim'
        grade:
          type: [integer, 'null']
          description: From 0 to 100. Null if the patches were not checked, or the game is unfinished.
        band:
          type: [string, 'null']
          description: The grade as a word.
        parts:
          $ref: '#/components/schemas/Parts'
        par:
          type: [integer, 'null']
          description: A simple player's total. Null without a sound deal.
        rank:
          type: [integer, 'null']
          description: By total. Null if illegal, without a total, or for a pupil who left before the
            others.
        feedback:
          type: string
          description: Two or three sentences for the pupil.
        turns:
          type: [array, 'null']
          description: 'For legal work, a game that explains it: with a sheet''s actions worked out, or
            one way to build plain grids.'
          items:
            $ref: '#/components/schemas/PlayedTurn'
        start:
          description: That game's start patch, if it has one.
          anyOf:
          - $ref: '#/components/schemas/Start'
          - type: 'null'
      required:
      - band
      - claims
      - empty_cells
      - feedback
      - grade
      - id
      - needs_review
      - notes
      - par
      - parts
      - rank
      - review
      - round_scores
      - start
      - total
      - turns
      - verdict
      - violations
    VerdictCount:
      description: How many pupils got a verdict.
      type: object
      properties:
        verdict:
          type: string
        count:
          type: integer
      required: [count, verdict]
    RankingEntry:
      description: 'A ranked pupil. Equal totals share a rank: 1, 2, 2, 4.'
      type: object
      properties:
        index:
          type: integer
          description: The pupil's place in `results`, from 0, since ids may repeat.
        id:
          type: string
        rank:
          type: integer
        total:
          type: integer
      required: [id, index, rank, total]
    Spread:
      description: How some numbers are spread.
      type: object
      properties:
        lowest:
          type: integer
        median:
          type: number
        mean:
          type: number
        highest:
          type: integer
      required: [highest, lowest, mean, median]
    Slip:
      description: A mistake, and how many pupils made it.
      type: object
      properties:
        code:
          type: string
          description: A violation's code, or a diagnosis.
        count:
          type: integer
      required: [code, count]
    Summary:
      description: The class as a whole.
      type: object
      properties:
        count:
          type: integer
          description: The number of submissions.
        verdicts:
          type: array
          items:
            $ref: '#/components/schemas/VerdictCount'
        ranking:
          type: array
          description: Best first.
          items:
            $ref: '#/components/schemas/RankingEntry'
        totals:
          description: Of all who have one, faults or not, but for those who left early.
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
        grades:
          description: Of the graded pupils.
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
        slips:
          type: array
          description: Commonest first.
          items:
            $ref: '#/components/schemas/Slip'
        identical:
          type: array
          description: Groups of identical games, by place in `results`.
          items:
            type: array
            items:
              type: integer
      required: [count, grades, identical, ranking, slips, totals, verdicts]
    Grades:
      description: A graded class.
      type: object
      properties:
        notices:
          type: array
          description: For the teacher.
          items:
            $ref: '#/components/schemas/Notice'
        gradebook_notices:
          type: array
          description: What to know before importing into Moodle or Canvas.
          items:
            $ref: '#/components/schemas/Notice'
        grader_version:
          type: string
          description: 'Always `2`: there is one grader.'
          deprecated: true
        own_sums:
          type: boolean
          description: Whether sums counted. Unless the request says, they do once any pupil has one.
        results:
          type: array
          description: In the order given.
          items:
            $ref: '#/components/schemas/Result'
        summary:
          $ref: '#/components/schemas/Summary'
      required:
      - gradebook_notices
      - grader_version
      - notices
      - own_sums
      - results
      - summary
    Sheet:
      type: array
      items:
        type: array
        items:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 18
          - type: string
            pattern: ^(0?|\.|[Ss]|([1-9]|1[0-8])\*?)$
          - type: 'null'
          - type: integer
          - type: string
            maxLength: 40
        minItems: 9
        maxItems: 9
      minItems: 9
      maxItems: 9
      description: 'A label for each cell: its colour, its turn, or anything else that the cells of a
        patch share. White is 0, null, empty, `.`, `-`, `#FFFFFF`, or a word such as `white`, `bianco`
        or `none`. `x` is a coloured cell with no label, `S` is the start patch, and a label that ends
        in `*` is a shaded cell.'
    PaintLog:
      type: string
      pattern: ^[+ ]*(([1-9][1-9][RBYVMFNGX]|CLEAR)[+ ]+)*([1-9][1-9][RBYVMFNGX]|CLEAR)?$
      maxLength: 20000
      description: The classroom app's log. A token is a row and a column from 1 with a colour of `RBYVMFNG`
        or `X` to erase, or `CLEAR`; it ends in `+` or a space.
    ClaimItem:
      type: string
      enum: [round_1, round_2, round_3, empty_cells, total]
    Doubt:
      description: Something that may have been misread. Until it is settled, it counts against nobody.
      type: object
      properties:
        code:
          type: string
          minLength: 1
          maxLength: 1000
        message:
          type: string
          minLength: 1
          maxLength: 1000
        cells:
          maxItems: 81
          type: array
          description: Each as `[row, column]`.
          items:
            maxItems: 2
            minItems: 2
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 8
        item:
          anyOf:
          - $ref: '#/components/schemas/ClaimItem'
          - type: 'null'
          description: The sum in doubt.
      required: [code]
      additionalProperties: false
    Submission:
      description: 'One pupil''s work, shown in exactly one way: `turns`, `sheet`, `grids`, `grid`, `paint_log`,
        `absent` or `code`.'
      type: object
      properties:
        turns:
          maxItems: 18
          type: array
          description: As in a game record.
          items:
            $ref: '#/components/schemas/Turn'
        start:
          $ref: '#/components/schemas/Start'
        sheet:
          $ref: '#/components/schemas/Sheet'
        grids:
          maxItems: 3
          minItems: 1
          type: array
          description: The round ends. Fewer than three earn a grade only in a short game.
          items:
            $ref: '#/components/schemas/GridInput'
        grid:
          $ref: '#/components/schemas/GridInput'
          description: The last grid alone.
        paint_log:
          $ref: '#/components/schemas/PaintLog'
        absent:
          type: boolean
          const: true
          description: The pupil did not play, and gets no grade.
        id:
          type: string
          minLength: 1
          maxLength: 200
          description: Any label. It comes back in the result, and may repeat.
        claimed:
          anyOf:
          - $ref: '#/components/schemas/Claimed'
          - type: 'null'
        last_turn:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 18
          - type: 'null'
          description: The pupil left after this turn.
        doubts:
          maxItems: 120
          type: array
          description: As a photo's reading gives.
          items:
            $ref: '#/components/schemas/Doubt'
        code:
          type: string
          minLength: 0
          maxLength: 4000
          description: A hand-in code, which brings its own rules, cards and sums. One that is mistyped,
            or from another game than `assignment` (or else than most codes), is `unreadable`.
      required: [id]
      additionalProperties: false
      not:
        not:
          oneOf:
          - properties:
              turns: {}
            required: [turns]
          - properties:
              sheet: {}
            required: [sheet]
          - properties:
              grids: {}
            required: [grids]
          - properties:
              grid: {}
            required: [grid]
          - properties:
              paint_log: {}
            required: [paint_log]
          - properties:
              absent: {}
            required: [absent]
          - properties:
              code: {}
            required: [code]
      dependentRequired:
        start: [turns]
    GradeRequest:
      description: A class's work. Without a `deal`, an `assignment` or codes it is scored, but its patches
        cannot be judged.
      type: object
      properties:
        assignment:
          type: string
          minLength: 1
          maxLength: 4000
          description: An assignment's link or code, in place of `rules`, `deal` and `rubric`. What is
            given beside it prevails.
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/Deal'
        rubric:
          $ref: '#/components/schemas/Rubric'
        start_patches:
          type: boolean
          description: 'Whether plain grids may hold one of the ten start patches. Default: false.'
        grader_version:
          $ref: '#/components/schemas/GraderVersion'
          description: 'It has no effect: there is one grader.'
          deprecated: true
        own_sums:
          type: boolean
          description: 'Whether the pupils were asked for their own sums, so that a blank counts. Default:
            true for the whole class once any pupil has one.'
        last_turn:
          type: integer
          minimum: 1
          maximum: 18
          description: The whole class stopped after this turn.
        submissions:
          maxItems: 300
          type: array
          items:
            $ref: '#/components/schemas/Submission'
      required: [submissions]
      additionalProperties: false
    PictureRequest:
      description: Work to draw, shown in exactly one way, as in a submission. A `deal` shows more faults.
      type: object
      properties:
        turns:
          maxItems: 18
          type: array
          description: As in a game record.
          items:
            $ref: '#/components/schemas/Turn'
        start:
          $ref: '#/components/schemas/Start'
        sheet:
          $ref: '#/components/schemas/Sheet'
        grids:
          maxItems: 3
          minItems: 1
          type: array
          description: The round ends. Fewer than three earn a grade only in a short game.
          items:
            $ref: '#/components/schemas/GridInput'
        grid:
          $ref: '#/components/schemas/GridInput'
          description: The last grid alone.
        paint_log:
          $ref: '#/components/schemas/PaintLog'
        absent:
          type: boolean
          const: true
          description: The pupil did not play, and gets no grade.
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/Deal'
        show_answer:
          type: boolean
          description: 'False leaves out the scoring area and the faults, for a quiz. Default: true.'
        grader_version:
          $ref: '#/components/schemas/GraderVersion'
          description: 'It has no effect: there is one grader.'
          deprecated: true
      additionalProperties: false
      not:
        not:
          oneOf:
          - properties:
              turns: {}
            required: [turns]
          - properties:
              sheet: {}
            required: [sheet]
          - properties:
              grids: {}
            required: [grids]
          - properties:
              grid: {}
            required: [grid]
          - properties:
              paint_log: {}
            required: [paint_log]
          - properties:
              absent: {}
            required: [absent]
      dependentRequired:
        start: [turns]
    SheetReading:
      description: 'What is on one sheet, right or wrong. With an `id`, its `sheet`, `claimed` and `doubts`
        are a submission for `/v1/grades`. Each patch has one label: its number, or else a letter.'
      type: object
      properties:
        page:
          type: integer
          description: From 1. A photo is page 1.
        corners:
          type: array
          items:
            type: array
            items:
              type: integer
            minItems: 2
            maxItems: 2
          minItems: 4
          maxItems: 4
          description: 'The grid''s, as `[x, y]`, clockwise from its top left, in the pixels of the file
            as a viewer shows it: at full size, and turned as a JPEG''s EXIF says. A PDF''s pixel is a
            point, 1/72 inch, from the page''s top left.'
        code:
          type: [string, 'null']
          description: 'What its QR code holds: the `assignment` option for it.'
        assignment:
          description: What it was printed for, if known.
          anyOf:
          - $ref: '#/components/schemas/Assignment'
          - type: 'null'
        sheet:
          $ref: '#/components/schemas/Sheet'
        claimed:
          description: The five boxes. An empty one is null.
          $ref: '#/components/schemas/Claimed'
        doubts:
          type: array
          description: What may be misread, or would count against the child, if it matters.
          items:
            $ref: '#/components/schemas/Doubt'
      required: [assignment, claimed, code, corners, doubts, page, sheet]
    ReadingProblem:
      description: Why something was not read.
      type: object
      properties:
        page:
          type: [integer, 'null']
          description: From 1. Null if the file has no pages that can be counted.
        code:
          type: string
          description: |-
            More values may be added. Today's are:

            - `no_sheet`: neither corner markers nor a 9×9 grid were found
            - `no_grid`: there is no 9×9 grid between the markers, or the `corners`
            - `clipped`: part of a sheet is covered, or outside the picture
            - `too_blurred`: the picture is out of focus
            - `too_small`: the grid has too few pixels
            - `blank_sheet`: a page is blank, or a sheet has nothing on its grid
            - `black_and_white`: a scan in pure black and white has blacked out the colouring
            - `too_many_sheets`: one picture has more sheets than the limit
            - `empty_file`: the body is empty
            - `unsupported`: it is not a JPEG, PNG, TIFF or PDF
            - `heic`: it is HEIC, which the phone can convert
            - `damaged`: it is broken, or cut short
            - `locked`: the PDF needs a password
            - `too_many_pixels`: a picture is past the limit
            - `too_many_pages`: the PDF or TIFF is past the limit
            - `too_costly`: opening it takes too much time or memory; later pages are not read
        message:
          type: string
          description: 'For the teacher: it says how to take a better picture.'
      required: [code, message, page]
    Reading:
      description: Every page has a sheet or a problem, and may have both.
      type: object
      properties:
        sheets:
          type: array
          description: By page, from the top down.
          items:
            $ref: '#/components/schemas/SheetReading'
        problems:
          type: array
          items:
            $ref: '#/components/schemas/ReadingProblem'
      required: [problems, sheets]
    TilingRequest:
      description: A region to fill, and the patches to fill it with.
      type: object
      properties:
        region:
          $ref: '#/components/schemas/PatchInput'
          description: A shape no larger than the grid. It may be in several parts.
        patches:
          maxItems: 81
          type: array
          description: Each is used once at most.
          items:
            $ref: '#/components/schemas/PatchInput'
      required: [patches, region]
      additionalProperties: false
    Tile:
      description: A patch, and where it lies in the trimmed region.
      type: object
      properties:
        patch:
          type: string
        cells:
          type: array
          items:
            type: array
            items:
              type: integer
            minItems: 2
            maxItems: 2
      required: [cells, patch]
    Tiling:
      description: One way to fill the region.
      type: object
      properties:
        tiles:
          type: array
          items:
            $ref: '#/components/schemas/Tile'
      required: [tiles]
    TilingCount:
      description: The ways to fill the region. Only a shape that is no patch is illegal here.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        count:
          type: integer
          description: Two ways are the same when they split the region alike.
        complete:
          type: boolean
          description: 'False past a limit: there may be more ways than `count`.'
        solutions:
          type: array
          description: Up to 12 of the ways.
          items:
            $ref: '#/components/schemas/Tiling'
      required: [complete, count, legal, solutions, violations]
    UploadVerdict:
      description: Whether the file could be read. The pupils' own faults are inside `graded`.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        graded:
          description: Null if the file cannot be read.
          anyOf:
          - $ref: '#/components/schemas/Grades'
          - type: 'null'
      required: [graded, legal, violations]
    Hint:
      description: A good next turn. The violations are those of the record that was sent.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        turn:
          description: The turn to append; `{}` is a pass. Null when the record is illegal, the game is
            over, or its next card is unknown.
          anyOf:
          - $ref: '#/components/schemas/PlayedTurn'
          - type: 'null'
        reason:
          type: [string, 'null']
          description: Why, for a child, in the language asked for. Null when `turn` is.
      required: [legal, reason, turn, violations]
    Effort:
      type: string
      enum: [quick, thorough]
    SolveRequest:
      description: A game record with its whole deal. `turns` may be empty, or stop at any point.
      type: object
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/Deal'
        turns:
          maxItems: 18
          type: array
          description: The turns so far, in the order played.
          items:
            $ref: '#/components/schemas/Turn'
        start:
          $ref: '#/components/schemas/Start'
        effort:
          $ref: '#/components/schemas/Effort'
          description: '`thorough` may search several times as long as `quick`, the default.'
      required: [deal]
      additionalProperties: false
    BestGame:
      description: The best game found. The violations are those of the record that was sent.
      type: object
      properties:
        legal:
          type: boolean
          description: True when there are no violations.
        violations:
          type: array
          description: Every fault that was found.
          items:
            $ref: '#/components/schemas/Violation'
        total:
          type: [integer, 'null']
          description: What `turns` reaches. Null when the record is illegal.
        upper_bound:
          type: [integer, 'null']
          description: No way to finish the game totals more. Null when `total` is.
        optimal:
          type: boolean
          description: Whether it is proven that `total` cannot be beaten.
        turns:
          type: array
          description: The whole game, from the turns that were sent. Empty when the record is illegal.
          items:
            $ref: '#/components/schemas/PlayedTurn'
      required: [legal, optimal, total, turns, upper_bound, violations]
    Health:
      description: The service is well.
      type: object
      properties:
        ok:
          type: boolean
      required: [ok]
  responses:
    BadRequest:
      description: 'The request cannot be read: for example, its body is not JSON.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unauthorized:
      description: The service has API keys, and the request has none of them.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Forbidden:
      description: A setting has turned off what the request asks for.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: The request names an assignment that does not exist.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unusable:
      description: What was asked for could not work, as a SCORM package for a laptop.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooLarge:
      description: The body is past the route's limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    UnsupportedMediaType:
      description: The route does not take this `Content-Type`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Invalid:
      description: The request does not fit the schema. `errors` names each bad field.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotInstalled:
      description: The service lacks an extra. `detail` says how to install it.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unavailable:
      description: The service is busy or stopping. Try again after `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          schema:
            type: integer
  parameters:
    Accept-Language:
      description: 'The language of sentences: English, unless Italian (`it`) is preferred.'
      schema:
        type: string
      name: Accept-Language
      in: header
  securitySchemes:
    ApiKey:
      type: apiKey
      in: header
      name: X-API-Key
      description: Needed only where the operator has set API keys.
