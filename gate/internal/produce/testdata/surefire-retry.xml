<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.CartTest" time="0.152" tests="6" errors="0" skipped="1" failures="1">
  <properties>
  </properties>
  <testcase name="broken" classname="shop.CartTest" time="0.009"/>
  <testcase name="remote" classname="shop.CartTest" time="0">
    <skipped message="no network"/>
  </testcase>
  <testcase name="second" classname="shop.CartTest" time="0">
    <flakyFailure message="first" type="java.lang.AssertionError">
      <stackTrace>java.lang.AssertionError: first
</stackTrace>
    </flakyFailure>
  </testcase>
  <testcase name="add" classname="shop.CartTest" time="0"/>
  <testcase name="crashes" classname="shop.CartTest" time="0"/>
</testsuite>
