<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="4" failures="0" errors="0" time="0.005888">
	<testsuite tests="4" failures="0" skipped="1" time="0.006000" name="example.com/shop" timestamp="2026-12-25T10:07:00Z">
		<properties>
			<property name="go.version" value="go1.26.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/shop" name="TestRemote" time="0.000000">
			<skipped message="=== RUN   TestRemote&#xA;    cart_test.go:4: no network&#xA;--- SKIP: TestRemote (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/shop" name="TestAdd/one" time="0.000000"></testcase>
		<testcase classname="example.com/shop" name="TestAdd" time="0.000000"></testcase>
		<testcase classname="example.com/shop" name="TestBroken" time="0.000000"></testcase>
	</testsuite>
</testsuites>
