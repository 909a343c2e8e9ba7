proofs:
  - name: gate
    dir: models/lean
    modules: [Gate]
    theorems:
      - name: Framing.encode_injective
        digest: 9f8eef0f7df657134334ba647368e8922d761df687e30bf36fe0b1c12dff626e
        guards: Framing.encode
        defect: Framing.encodeShort
        refutation: Framing.encodeShort_refuted
      - name: Framing.fingerprint_injective
        digest: 3e3f330fd25cfd5c09848ca5866c50ea2b9612dc34a21ee6dd2621f8478a5b19
        guards: Framing.fingerprint
        defect: Framing.fingerprintKindless
        refutation: Framing.fingerprintKindless_refuted
      - name: Framing.reuseKey_injective
        digest: be8e17a16a60d19cdf9d7de45e524939a46aa790e0bcc23c6f721f842b29af3e
        guards: Framing.reuseKey
        defect: Framing.reuseKeyJoined
        refutation: Framing.reuseKeyJoined_refuted
      - name: Ready.verdict_exact
        digest: 579956e9085bc5654bff3098e4d5f5df1dc8804b2864eeb9d40860616602f06a
        guards: Ready.verdict
        defect: Ready.verdictVacuous
        refutation: Ready.verdictVacuous_refuted
      - name: Ready.verdict_ignores_order
        digest: dfc1a70739a2f8b6ea8ce0e5e3ecd7138e4b292739c4848bd726ba2142500d36
        guards: Ready.verdict
        defect: Ready.verdictOfLast
        refutation: Ready.verdictOfLast_refuted
      - name: Ready.verdict_ignores_informational
        digest: 3523487dfcfbc8d63a67070cf12952dac7565754946ece6aaf233f322b927ec3
        guards: Ready.verdict
        defect: Ready.verdictByCount
        refutation: Ready.verdictByCount_refuted
