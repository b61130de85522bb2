// Starts the process that runs the stale commands, and takes in what it reports. Being a process,
// it can be stopped at any moment, and a program's crash does not take the server with it.
#include "lsp65/server.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 << 10
};

static bool must_run(const BuildCommand *command) {
    return command->is_stale && !command->is_dropped;
}

bool is_any_stale(const Server *server, bool links_too) {
    FOR_EACH (command, &server->commands)
        if (must_run(command) && (links_too || command->tool != RUNS_LD65X))
            return true;
    return false;
}

// Those of the edited file come first, and links last.
static int rank_of_command(const Server *server, const BuildCommand *command) {
    return command->tool == RUNS_LD65X ? 2 : !command_reads(command, server->last_edited);
}

void start_job(Server *server) {
    BuildJob *job = &server->job;
    int ends[2];
    if (job->pid || !is_any_stale(server, true) || pipe2(ends, O_CLOEXEC) != 0)
        return;
    job->commands.count = job->received.count = 0;
    for (int rank = 2; rank >= 0; rank--)
        for (uint32_t i = server->commands.count; i-- > 0;)
            if (must_run(&server->commands.at[i]) &&
                rank_of_command(server, &server->commands.at[i]) == rank)
                VECTOR_PUSH(server->arena, &job->commands, i);
    pid_t pid = fork();
    if (pid >= 0)
        setpgid(pid, pid); // on both sides, so that it holds before either goes on
    if (!pid)
        work_through(server, ends[1]);
    close(ends[1]);
    job->pid = pid > 0 ? pid : 0;
    job->results = ends[0];
    if (!job->pid)
        close(ends[0]);
}

void cancel_job(Server *server) {
    BuildJob *job = &server->job;
    if (!job->pid)
        return;
    kill(-job->pid, SIGKILL); // cpp too
    waitpid(job->pid, NULL, 0);
    close(job->results);
    job->pid = 0;
}

// Takes the result of the next command, which is NULL if the job ended without one.
static void take_result(Server *server, json_t *result) {
    BuildCommand *command =
        &server->commands.at[server->job.commands.at[--server->job.commands.count]];
    json_t *messages = json_incref(json_object_get(result, "messages"));
    command->is_stale = false;
    command->has_failed = !json_is_true(json_object_get(result, "is_done"));
    command->generation = server->generation;
    if (command->tool != RUNS_LD65X && json_is_true(json_object_get(result, "has_index")))
        load_index(server, command);
    if (command->tool == RUNS_LD65X && !command->has_failed) {
        command->has_new_facts = true;
        command->linked_at = server->generation;
    }
    if (!result)
        messages = json_pack("[{s:s, s:i, s:s}]", "program", "lsp65", "severity", SEVERITY_ERROR,
                             "text", "internal fault: the program for this file has crashed");
    replace_messages(server, command, messages);
    json_decref(result);
}

void read_job_results(Server *server) {
    BuildJob *job = &server->job;
    Bytes *received = &job->received;
    VECTOR_RESERVE(server->arena, received, READ_SIZE);
    ssize_t got = read(job->results, received->at + received->count, READ_SIZE);
    received->count += got > 0 ? (uint32_t)got : 0;
    for (const uint8_t *end;
         job->commands.count && (end = memchr(received->at, '\n', received->count));) {
        uint32_t size = (uint32_t)(end + 1 - received->at);
        take_result(server, json_loadb((const char *)received->at, size, 0, NULL));
        memmove(received->at, end + 1, received->count -= size);
    }
    if (got <= 0 && job->commands.count)
        take_result(server, NULL);
    if (got <= 0 || !job->commands.count)
        cancel_job(server);
}
