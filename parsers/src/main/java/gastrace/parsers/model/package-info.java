/**
 * Correlates the two sides of a match once. Trackers follow its steps and publish settled records,
 * which rules, queries and reports read.
 */
@NullMarked
package gastrace.parsers.model;

import org.jspecify.annotations.NullMarked;
