#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

inline int Checks = 0;
inline int Failures = 0;

inline void Expect(bool bHolds, const std::string& Detail, const char* File, int Line)
{
	++Checks;
	if (!bHolds)
	{
		++Failures;
		std::fprintf(stderr, "%s:%d: %s\n", File, Line, Detail.c_str());
	}
}

inline void ExpectText(const std::string& Actual, const std::string& Expected, const char* File, int Line)
{
	Expect(Actual == Expected, "\n  expected " + Expected + "\n  but got  " + Actual, File, Line);
}

/** Gives the program's exit code. */
inline int Summarize(const char* Subject)
{
	std::printf("%s: %d checks, %d failed\n", Subject, Checks, Failures);
	return Failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#define EXPECT(Condition) Expect((Condition), #Condition, __FILE__, __LINE__)
#define EXPECT_TEXT(Actual, Expected) ExpectText((Actual), (Expected), __FILE__, __LINE__)
