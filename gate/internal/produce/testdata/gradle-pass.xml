<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.CartTest" tests="5" skipped="1" failures="0" errors="0" timestamp="2026-12-25T10:15:58.720Z" hostname="ci" time="0.032">
  <properties/>
  <testcase name="broken" classname="shop.CartTest" time="0.001"/>
  <testcase name="remote" classname="shop.CartTest" time="0.0">
    <skipped/>
  </testcase>
  <testcase name="second" classname="shop.CartTest" time="0.001"/>
  <testcase name="add" classname="shop.CartTest" time="0.0"/>
  <testcase name="crashes" classname="shop.CartTest" time="0.0"/>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
