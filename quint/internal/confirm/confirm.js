// Steers Quint's own simulator along given paths. Quint parses the model, resolves the names and
// evaluates every step; this script only chooses the numbers that its random generator returns.
//
//   node confirm.js confirm MODEL.qnt REQUEST.json --out=REPORT.json QUINT_CLI.js
'use strict'
const fs = require('fs')
const [, , , input, requestFile, outFlag, cli] = process.argv
const quint = name => require(require('path').join(cli, '..', name))
const builtins = quint('runtime/impl/builtins')
const nondet = quint('runtime/impl/nondet')
const { buildExpr } = quint('runtime/impl/builder')
const { Evaluator, isTrue, isFalse } = quint('runtime/impl/evaluator')
const { noExecutionListener } = quint('runtime/trace')
const { rv } = quint('runtime/impl/runtimeValue')
const { toItf, ACTION_TAKEN, NONDET_PICKS } = quint('itf')
const { load, parse } = quint('cliCommands')
const { toExpr } = quint('cliHelpers')

// spell gives equal ITF values equal text.
function spell(v) {
  if (typeof v !== 'object') return JSON.stringify(v)
  if (Array.isArray(v)) return `[${v.map(spell)}]`
  const field = key => (key === '#set' || key === '#map' ? `[${v[key].map(spell).sort()}]` : spell(v[key]))
  return `{${Object.keys(v).sort().map(key => JSON.stringify(key) + field(key))}}`
}

function must(either) {
  if (either.isLeft()) throw new Error(either.value.message ?? either.value.msg ?? either.value)
  return either.value
}

const itfOf = value => must(toItf([], [rv.toQuintEx(rv.mkRecord([['v', value]]))])).states[0].v

// A step is tried again and again. `choices` holds the choices of the last try, and advances like
// an odometer, so each combination comes up once.
let choices, depth, answers, steering, picksFor

function choose(alternatives) {
  if (!steering) return []
  if (depth === choices.length) {
    const rest = alternatives()
    choices.push({ rest, current: rest.next().value ?? [] })
  }
  return [...choices[depth++].current]
}

function advance() {
  for (; choices.length > 0; choices.pop()) {
    const next = choices.at(-1).rest.next()
    if (!next.done) {
      choices.at(-1).current = next.value
      return true
    }
  }
  return false
}

// When the chosen alternative is disabled, Quint goes on to the others. Each of those gets its own
// turn as the chosen one, so nothing is steered within them.
function firstOnly() {
  let first = true
  return evaluate => ctx => {
    const before = steering
    steering &&= first
    first = false
    try {
      return evaluate(ctx)
    } finally {
      steering = before
    }
  }
}

// shuffles gives, for each branch, the numbers that make a Fisher-Yates shuffle put it first.
function* shuffles(n) {
  for (let branch = 0; branch < n; branch++) {
    yield Array.from({ length: n - 1 }, (_, i) => BigInt(n - 1 - i === branch ? 0 : n - 1 - i))
  }
}

function* positions(bounds) {
  if (bounds.length === 0) return yield []
  for (let i = 0n; bounds[0].isJust() && i < bounds[0].value; i++) {
    for (const rest of positions(bounds.slice(1))) yield [i, ...rest]
  }
}

function* positionOf(set, pick) {
  const wanted = spell(pick)
  for (const at of positions(set.bounds())) {
    if (spell(itfOf(must(set.pick(at.values())))) === wanted) return yield at
  }
}

const { lazyBuiltinLambda } = builtins
builtins.lazyBuiltinLambda = opcode => {
  const operator = lazyBuiltinLambda(opcode)
  if (opcode !== 'actionAny') return operator
  return (ctx, branches) => {
    answers = choose(() => shuffles(branches.length))
    return operator(ctx, branches.map(firstOnly()))
  }
}

const { evalNondet } = nondet
nondet.evalNondet = (name, cache, evalSet, evalBody) => {
  const steered = ctx =>
    evalSet(ctx).map(set => {
      const empty = set.cardinality().value === 0n
      answers = empty ? [] : choose(() => picksFor(name, set))
      return set
    })
  return ctx => evalNondet(name, cache, steered, firstOnly()(evalBody))(ctx)
}

// take makes Quint take an action to the wanted state, and returns what stopped it if it cannot.
function take(ctx, action, { '#meta': _, [ACTION_TAKEN]: name, [NONDET_PICKS]: options, ...vars }) {
  const picks = new Map(Object.entries(options).flatMap(([key, o]) => (o.tag === 'Some' ? [[key, o.value]] : [])))
  const wanted = spell([Object.fromEntries(picks), vars])
  const storage = ctx.varStorage
  const before = storage.snapshot()
  const reached = () => {
    const taken = [...storage.nondetPicks].flatMap(([key, v]) => (v ? [[key, itfOf(v)]] : []))
    const next = [...storage.nextVars.values()].flatMap(r => (r.value.isRight() ? [[r.name, itfOf(r.value.value)]] : []))
    return spell([Object.fromEntries(taken), Object.fromEntries(next)])
  }
  // The trace's own picks nearly always do. But a pick may be erased, or hidden by another of its name.
  const every = (_, set) => positions(set.bounds())
  const recordedOr = other => (key, set) => (picks.has(key) ? positionOf(set, picks.get(key)) : other(key, set))
  let error
  for (picksFor of [recordedOr(() => [].values()), recordedOr(every), every]) {
    choices = []
    do {
      storage.recoverSnapshot({ ...before, nondetPicks: new Map(before.nondetPicks) })
      ;[depth, answers, steering] = [0, [], true]
      const result = action(ctx)
      steering = false
      if (result.isLeft()) error ??= result.value.message
      if (isTrue(result) && (storage.actionTaken ?? '') === name && reached() === wanted) return void ctx.shift()
    } while (advance())
  }
  return error ?? 'no choice leads there'
}

function follow(parsed, init, path) {
  const exprs = [init, path.step, path.invariant].map(name => must(toExpr(parsed, name)))
  const evaluator = new Evaluator(parsed.resolver.table, noExecutionListener, { next: () => answers.shift() ?? 0n }, true)
  const [start, step, invariant] = exprs.map(expr => buildExpr(evaluator.builder, expr))
  let obstacle
  for (const [i, state] of path.trace.states.entries()) {
    obstacle ??= take(evaluator.ctx, i === 0 ? start : step, state)
  }
  const holds = obstacle === undefined ? invariant(evaluator.ctx) : undefined
  if (holds?.isLeft()) obstacle = holds.value.message
  return {
    trace: must(toItf(evaluator.varNames(), evaluator.trace.get().map(rv.toQuintEx), true)),
    violation: holds !== undefined && isFalse(holds),
    obstacle,
  }
}

async function main() {
  const request = JSON.parse(fs.readFileSync(requestFile, 'utf8'))
  const parsed = must(await parse(must(await load({ input, main: request.main }))))
  const followed = request.paths.map(path => follow(parsed, request.init, path))
  fs.writeFileSync(outFlag.slice('--out='.length), JSON.stringify({ stage: 'running', followed }))
}

main()
