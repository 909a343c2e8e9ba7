<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.CartTest" tests="5" skipped="1" failures="2" errors="0" timestamp="2026-12-25T10:16:17.624Z" hostname="ci" time="0.039">
  <properties/>
  <testcase name="broken" classname="shop.CartTest" time="0.028">
    <failure message="java.lang.AssertionError: expected null, but was:&lt;1&gt;" type="java.lang.AssertionError">java.lang.AssertionError: expected null, but was:&lt;1&gt;
</failure>
  </testcase>
  <testcase name="remote" classname="shop.CartTest" time="0.0">
    <skipped/>
  </testcase>
  <testcase name="second" classname="shop.CartTest" time="0.0"/>
  <testcase name="add" classname="shop.CartTest" time="0.0"/>
  <testcase name="crashes" classname="shop.CartTest" time="0.001">
    <failure message="java.lang.IllegalStateException: no" type="java.lang.IllegalStateException">java.lang.IllegalStateException: no
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
