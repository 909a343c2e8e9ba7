# The checks whose history is in the folder evidence.
checks:
  - label: unit
    run: [sh, -c, 'echo ran; exit "$CODE"']
    reuse: {env: [CODE]}
  - label: slow
    run: [sleep, "30"]
    timeout: 2s
  - label: crash
    run: [sh, -c, 'kill -KILL "$PPID"']
  - label: suite
    run: [sh, -c, 'echo "<testsuite><testcase name=\"a\"/><testcase name=\"b\"><skipped message=\"later\"/></testcase></testsuite>" > report.xml']
    producer: junit
    reports: [report.xml]
    requiredTests: [a]
  - label: scan
    run: [sh, -c, 'echo "{\"ok\":true,\"tests\":3,\"skipped\":1,\"passed\":[\"a\",\"b\"]}"']
    cwd: src
    env: {LEVEL: strict}
    sourceOnly: the sources
    allowRewrite: [src/*.txt]
    allowDaemons: true
    outputs: [build/**]
    producer: json
    json: {pass: ok, tests: tests, skipped: skipped, passed: passed}
    findingCodes: [2]
    skipCodes: [77]
    empirical: true
  - label: probed
    run: ["true"]
    informational: true
    reuse: {env: [CODE], tools: [sh], inputs: [.env], probes: [[echo, "1"]]}
