models:
  - name: stock
    file: stock.qnt
    invariants: [fits]
    defects: [{step: stepOverfills, breaks: fits}]
    replay: .:TestShelfConforms
    ci: {samples: 100, steps: 10, traces: 100}
