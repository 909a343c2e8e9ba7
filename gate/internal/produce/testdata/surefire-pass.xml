<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.CartTest" time="0.146" tests="5" errors="0" skipped="1" failures="0">
  <properties>
  </properties>
  <testcase name="broken" classname="shop.CartTest" time="0.002"/>
  <testcase name="remote" classname="shop.CartTest" time="0">
    <skipped message="no network"/>
  </testcase>
  <testcase name="second" classname="shop.CartTest" time="0"/>
  <testcase name="add" classname="shop.CartTest" time="0"/>
  <testcase name="crashes" classname="shop.CartTest" time="0"/>
</testsuite>
