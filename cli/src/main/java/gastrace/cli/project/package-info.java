/** A project's own rules, written as filters of the {@code events} query. */
@NullMarked
package gastrace.cli.project;

import org.jspecify.annotations.NullMarked;
