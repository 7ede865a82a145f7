// The main program around an answer, in plain CUDA. With WARPBOOK_TRACED it watches the host's code
// on the simulator; without, it times the answer on a card.

#include <cuda_runtime.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "protocol.hpp"

#ifdef WARPBOOK_TRACED
#include <warpsim/host_watch.hpp>

#include "simulator/device/host_site.hpp"
#endif

namespace warpbook_driver {
namespace {

struct Argument {
    Header header;
    std::string name;
    void* original;  // For timing: a second copy of what was given.
};

// Moves all the bytes with read or write. False at the end of the file.
template <class Transfer, class Byte>
bool transfer(Transfer move, int descriptor, Byte* data, std::size_t bytes) {
    for (std::size_t done = 0; done < bytes;) {
        const ssize_t moved = move(descriptor, data + done, bytes - done);
        if (moved <= 0) return false;
        done += moved;
    }
    return true;
}

bool receive(void* data, std::size_t bytes) {
    return transfer(read, arguments_descriptor, static_cast<char*>(data), bytes);
}

void send(Tag tag, const void* data, std::size_t bytes) {
    const Record record{tag, bytes};
    transfer(write, results_descriptor, reinterpret_cast<const char*>(&record), sizeof record);
    transfer(write, results_descriptor, static_cast<const char*>(data), bytes);
}

[[noreturn]] void fail(const std::string& sentence) {
    send(Tag::failure, sentence.data(), sentence.size());
    std::exit(0);
}

void check(cudaError_t error, const char* what) {
    if (error != cudaSuccess) {
        fail(std::string(what) + ": " + cudaGetErrorString(error) + " (" + cudaGetErrorName(error) +
             ")");
    }
}

Value upload(const Header& header, const std::vector<char>& given) {
    Value value{nullptr, 0, 0};
    if (header.kind == Kind::integer) {
        std::memcpy(&value.integer, given.data(), sizeof value.integer);
    } else if (header.kind == Kind::real) {
        std::memcpy(&value.real, given.data(), sizeof value.real);
    } else if (header.is_on_host) {
        value.pointer = std::memset(new char[header.bytes], fresh_byte, header.bytes);
        std::copy(given.begin(), given.end(), static_cast<char*>(value.pointer));
    } else {
        check(cudaMalloc(&value.pointer, header.bytes), "the arguments could not be allocated");
        if (!given.empty()) {
            check(cudaMemcpy(value.pointer, given.data(), given.size(), cudaMemcpyHostToDevice),
                  "the arguments could not be uploaded");
        }
    }
    return value;
}

void read_arguments(std::vector<Argument>& arguments, std::vector<Value>& values) {
    for (Header header{}; receive(&header, sizeof header);) {
        std::string name(header.name_bytes, ' ');
        std::vector<char> given(header.given_bytes);
        if (!receive(name.data(), name.size()) || !receive(given.data(), given.size())) {
            fail("the arguments could not be read");
        }
        arguments.push_back({header, name, nullptr});
        values.push_back(upload(header, given));
    }
    close(arguments_descriptor);
}

void check_parameters(const Entry& entry, const std::vector<Argument>& arguments) {
    if (entry.count != arguments.size()) {
        std::string names;
        for (const Argument& argument : arguments) {
            names.append(names.empty() ? "" : ", ").append(argument.name);
        }
        fail("solve must take these parameters: (" + names + "); it takes " +
             std::to_string(entry.count));
    }
    for (std::size_t i = 0; i < entry.count; ++i) {
        const Header& wanted = arguments[i].header;
        const Parameter& found = entry.parameters[i];
        const std::string which =
            "parameter " + std::to_string(i + 1) + " of solve, " + arguments[i].name + ", must ";
        if (found.kind != wanted.kind) {
            const char* kinds[] = {"be a pointer", "be an int", "be a float"};
            fail(which + kinds[static_cast<int>(wanted.kind)]);
        }
        if (found.pointee_bytes != 0 && found.pointee_bytes != wanted.element_bytes) {
            fail(which + "point to " + std::to_string(wanted.element_bytes) +
                 "-byte elements, not " + std::to_string(found.pointee_bytes) + "-byte ones");
        }
    }
}

void call(const Entry& entry, const std::vector<Value>& values) {
    try {
        entry.call(values.data());
    } catch (const std::bad_alloc&) {
        fail("the answer asked for more memory than there is");
    } catch (const std::exception& error) {
        fail(std::string("solve threw an exception: ") + error.what());
    }
}

cudaError_t pending_error() {
#ifdef WARPBOOK_TRACED
    // The tracer must not take this for the answer's own look at the error.
    static const warpsim::HostSite ignores_it{{"", 0}, nullptr, true};
    __warpsim_site = &ignores_it;
    const cudaError_t error = cudaPeekAtLastError();
    __warpsim_site = nullptr;
    return error;
#else
    return cudaGetLastError();
#endif
}

void finish_call() {
    check(pending_error(), left_an_error);
    check(cudaDeviceSynchronize(), left_an_error);
}

void send_arrays(const std::vector<Argument>& arguments, const std::vector<Value>& values) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Header& header = arguments[i].header;
        if (header.is_returned && header.is_on_host) {
            send(Tag::array, values[i].pointer, header.bytes);
        } else if (header.is_returned) {
            std::vector<char> bytes(header.bytes);
            if (!bytes.empty() && cudaMemcpy(bytes.data(), values[i].pointer, bytes.size(),
                                             cudaMemcpyDeviceToHost) != cudaSuccess) {
                fail(arguments[i].name +
                     " could not be read back; solve must not free its arguments");
            }
            send(Tag::array, bytes.data(), bytes.size());
        }
    }
}

#ifdef WARPBOOK_TRACED

void note_host_work(const char* sentence) {
    const std::string text =
        std::string(sentence) +
        "\nThat is against the exercise's rule: the data stays on the device, and only kernels "
        "work on it.\nThe arguments of solve are device memory already, and the marker reads the "
        "result from there.";
    send(Tag::host_work, text.data(), text.size());
}

std::size_t free_bytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    cudaMemGetInfo(&free, &total);
    return free;
}

// The simulator's fresh memory is poisoned already, and must stay unwritten in the tracer's eyes.
double run(const Entry& entry, std::vector<Argument>& arguments, const std::vector<Value>& values) {
    // A whole program must copy to the host, and must clean up after itself.
    const bool is_whole_program = !arguments.empty() && arguments[0].header.is_on_host;
    const std::size_t free_before = free_bytes();
    if (!is_whole_program) warpsim::watch_host(note_host_work);
    call(entry, values);
    warpsim::watch_host(nullptr);
    finish_call();
    if (is_whole_program && free_bytes() < free_before) {
        const char* sentence =
            "solve returns with device memory still allocated\n"
            "Give each allocation back with cudaFree, once its data is no longer needed.";
        send(Tag::leak, sentence, std::strlen(sentence));
    }
    send_arrays(arguments, values);
    return 0;
}

#else

constexpr int warm_up_calls = 3;
constexpr int timed_calls = 15;
constexpr float enough_ms = 2000;  // A slow answer is called fewer times.

void keep_originals(std::vector<Argument>& arguments, const std::vector<Value>& values) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Argument& argument = arguments[i];
        const std::size_t bytes = argument.header.given_bytes;
        if (argument.header.kind == Kind::pointer && bytes != 0) {
            check(cudaMalloc(&argument.original, bytes), "the arguments could not be allocated");
            check(cudaMemcpy(argument.original, values[i].pointer, bytes, cudaMemcpyDefault),
                  "the arguments could not be copied");
        }
    }
}

void restore(const std::vector<Argument>& arguments, const std::vector<Value>& values) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Argument& argument = arguments[i];
        const std::size_t bytes = argument.header.bytes;
        if (argument.header.kind != Kind::pointer || bytes == 0) continue;
        const char* unrestored = "the arguments could not be restored";
        if (argument.original != nullptr) {
            check(cudaMemcpy(values[i].pointer, argument.original, bytes, cudaMemcpyDefault),
                  unrestored);
        } else if (argument.header.is_on_host) {
            std::memset(values[i].pointer, fresh_byte, bytes);
        } else {
            check(cudaMemset(values[i].pointer, fresh_byte, bytes), unrestored);
        }
    }
}

double run(const Entry& entry, std::vector<Argument>& arguments, const std::vector<Value>& values) {
    keep_originals(arguments, values);
    restore(arguments, values);
    check(cudaDeviceSynchronize(), "the arguments could not be prepared");
    call(entry, values);
    finish_call();
    send_arrays(arguments, values);

    const char* untimed = "the answer could not be timed";
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    check(cudaEventCreate(&start), untimed);
    check(cudaEventCreate(&stop), untimed);
    std::vector<float> times;
    float total_ms = 0;
    while (times.size() < warm_up_calls + timed_calls && total_ms < enough_ms) {
        restore(arguments, values);
        check(cudaEventRecord(start), untimed);
        call(entry, values);
        const cudaError_t recorded = cudaEventRecord(stop);
        finish_call();
        check(recorded, untimed);
        float ms = 0;
        check(cudaEventElapsedTime(&ms, start, stop), untimed);
        times.push_back(ms);
        total_ms += ms;
    }
    if (times.size() > warm_up_calls) {
        times.erase(times.begin(), times.begin() + warm_up_calls);
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

#endif

}  // namespace
}  // namespace warpbook_driver

int main() {
    using namespace warpbook_driver;
    // So that an answer that has to be stopped still shows what it printed.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    check(cudaFree(nullptr), "CUDA could not start");
    std::vector<Argument> arguments;
    std::vector<Value> values;
    read_arguments(arguments, values);
    const Entry entry = warpbook_entry();
    check_parameters(entry, arguments);
    const double ms = run(entry, arguments, values);
    send(Tag::done, &ms, sizeof ms);
    return 0;
}
