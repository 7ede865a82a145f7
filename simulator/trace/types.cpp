// The two things that a trace asks about types: how a copied struct is aligned, which decides the
// width of its loads and stores, and which parameters of a kernel point to what.

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>

#include "program.hpp"

namespace warpsim::trace {
namespace {

Dwarf_Word number(Dwarf_Die& entry, int name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr_integrate(&entry, name, &attribute), &value);
    return value;
}

// The entry's type, without typedefs and qualifiers.
bool type_of(Dwarf_Die& entry, Dwarf_Die& type) {
    Dwarf_Attribute attribute;
    Dwarf_Die named;
    return dwarf_formref_die(dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &named) &&
           dwarf_peel_type(&named, &type) == 0;
}

std::vector<Dwarf_Die> children(Dwarf_Die& parent, std::initializer_list<int> tags) {
    std::vector<Dwarf_Die> found;
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        if (std::ranges::count(tags, dwarf_tag(&child)) != 0 &&
            !dwarf_hasattr(&child, DW_AT_declaration)) {
            found.push_back(child);
        }
    }
    return found;
}

bool is_struct(Dwarf_Die& type) {
    return dwarf_tag(&type) == DW_TAG_structure_type || dwarf_tag(&type) == DW_TAG_class_type;
}

Dwarf_Word alignment_of(Dwarf_Die& type) {
    Dwarf_Word alignment = number(type, DW_AT_alignment);
    Dwarf_Die part;
    if (alignment != 0) {
        return alignment;
    }
    if (dwarf_tag(&type) == DW_TAG_array_type) {
        return type_of(type, part) ? alignment_of(part) : 0;
    }
    if (!is_struct(type) && dwarf_tag(&type) != DW_TAG_union_type) {
        return number(type, DW_AT_byte_size);
    }
    for (Dwarf_Die member : children(type, {DW_TAG_member, DW_TAG_inheritance})) {
        const Dwarf_Word natural = type_of(member, part) ? alignment_of(part) : 0;
        if (natural != 0 && number(member, DW_AT_data_member_location) % natural != 0) {
            return 1;  // Packed.
        }
        alignment = std::max({alignment, natural, number(member, DW_AT_alignment)});
    }
    return alignment;
}

void find_pointers(Dwarf_Die& entry, const std::string& outer, std::ptrdiff_t offset,
                   std::vector<PointerParameter>& pointers) {
    Dwarf_Die type;
    const char* own_name = dwarf_diename(&entry);
    if (own_name == nullptr || !type_of(entry, type)) {
        return;
    }
    const std::string name = outer + own_name;
    if (dwarf_tag(&type) == DW_TAG_pointer_type) {
        pointers.push_back({name, offset});
    } else if (is_struct(type)) {
        for (Dwarf_Die member : children(type, {DW_TAG_member})) {
            find_pointers(member, name + ".", offset + number(member, DW_AT_data_member_location),
                          pointers);
        }
    }
}

}  // namespace

// The offset of the entry for the function that holds `pc`, or 0.
std::uint64_t Program::debug_entry(Pc pc) {
    const Dwarf_Addr start = file_address(function_start(pc));
    Dwarf_Die unit;
    if (!debug_entries_.contains(start) && dwarf_addrdie(dwarf_, start, &unit) != nullptr) {
        const auto enter = [](Dwarf_Die* function, void* entries) -> int {
            if (Dwarf_Addr address = 0; dwarf_lowpc(function, &address) == 0) {
                (*static_cast<decltype(debug_entries_)*>(entries))[address] =
                    dwarf_dieoffset(function);
            }
            return DWARF_CB_OK;
        };
        dwarf_getfuncs(&unit, enter, &debug_entries_, 0);
    }
    return debug_entries_[start];
}

int Program::alignment_of_this(Pc pc) {
    Dwarf_Die function;
    Dwarf_Die pointer;
    Dwarf_Die type;
    const std::uint64_t entry = debug_entry(pc);
    if (entry == 0 || dwarf_offdie(dwarf_, entry, &function) == nullptr) {
        return 0;
    }
    std::vector<Dwarf_Die> parameters = children(function, {DW_TAG_formal_parameter});
    const bool known =
        !parameters.empty() && type_of(parameters[0], pointer) && type_of(pointer, type);
    return known ? static_cast<int>(alignment_of(type)) : 0;
}

const std::vector<PointerParameter>& Program::pointer_parameters(Pc pc) {
    const auto [place, is_new] = parameters_.try_emplace(pc);
    Dwarf_Die function;
    if (!is_new || debug_entry(pc) == 0 || !dwarf_offdie(dwarf_, debug_entry(pc), &function)) {
        return place->second;
    }
    for (Dwarf_Die parameter : children(function, {DW_TAG_formal_parameter})) {
        // Without optimisation, each parameter stays at one place in the frame.
        Dwarf_Attribute attribute;
        Dwarf_Op* steps = nullptr;
        size_t count = 0;
        if (dwarf_attr(&parameter, DW_AT_location, &attribute) != nullptr &&
            dwarf_getlocation(&attribute, &steps, &count) == 0 && count == 1 &&
            steps->atom == DW_OP_fbreg) {
            find_pointers(parameter, "", static_cast<std::ptrdiff_t>(steps->number), place->second);
        }
    }
    return place->second;
}

}  // namespace warpsim::trace
