<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.CartTest" time="0.254" tests="5" errors="1" skipped="1" failures="1">
  <properties>
  </properties>
  <testcase name="broken" classname="shop.CartTest" time="0.029">
    <failure message="expected null, but was:&lt;1&gt;" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: expected null, but was:<1>
]]></failure>
  </testcase>
  <testcase name="remote" classname="shop.CartTest" time="0">
    <skipped message="no network"/>
  </testcase>
  <testcase name="second" classname="shop.CartTest" time="0.004"/>
  <testcase name="add" classname="shop.CartTest" time="0"/>
  <testcase name="crashes" classname="shop.CartTest" time="0.004">
    <error message="no" type="java.lang.IllegalStateException">java.lang.IllegalStateException: no
</error>
  </testcase>
</testsuite>
