/* Fumikura.app's executable. Notarising wants compiled code here, so this only starts the shell launcher. */

#include <libgen.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <stdio.h>
#include <unistd.h>

int main(int count, char **arguments) {
    char self[PATH_MAX], launcher[2 * PATH_MAX];
    uint32_t size = sizeof self;
    if (_NSGetExecutablePath(self, &size)) return 1;
    snprintf(launcher, sizeof launcher, "%s/../Resources/bin/fumikura", dirname(self));
    execv(launcher, arguments);
    perror(launcher);
    return 1;
}
