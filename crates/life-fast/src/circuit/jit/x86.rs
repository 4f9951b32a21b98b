//! Encoding the loop as an x86-64 function, with the System V calling convention on every system.
//!
//! | Register | Holds |
//! |---|---|
//! | `rdi`, `rsi`, `rdx` | The left, the centre and the right column |
//! | `rcx` | The column to write |
//! | `r8` | The offset of the last row to step, in bytes |
//! | `r9` | The slots |
//! | `rax` | The offset of the upper row of this pass |

use iced_x86::{Code as Opcode, Encoder, IcedError, Instruction as X86, MemoryOperand, Register};

use super::lower::{Address, Shift};
use super::registers::{Code, Instruction, Place};
use crate::circuit::gate::{AND, Arity, OR, XOR};

pub(super) struct InstructionSet {
    pub registers: usize,
    first_register: Register,
    vector_bytes: usize,
    load: Opcode,
    store: Opcode,
    and: Opcode,
    or: Opcode,
    xor: Opcode,
    and_not: Opcode,
    shift_up: Opcode,
    shift_down: Opcode,
}

const AVX2: InstructionSet = InstructionSet {
    registers: 16,
    first_register: Register::YMM0,
    vector_bytes: 32,
    load: Opcode::VEX_Vmovdqu_ymm_ymmm256,
    store: Opcode::VEX_Vmovdqu_ymmm256_ymm,
    and: Opcode::VEX_Vpand_ymm_ymm_ymmm256,
    or: Opcode::VEX_Vpor_ymm_ymm_ymmm256,
    xor: Opcode::VEX_Vpxor_ymm_ymm_ymmm256,
    and_not: Opcode::VEX_Vpandn_ymm_ymm_ymmm256,
    shift_up: Opcode::VEX_Vpsllq_ymm_ymm_imm8,
    shift_down: Opcode::VEX_Vpsrlq_ymm_ymm_imm8,
};

const AVX512: InstructionSet = InstructionSet {
    registers: 32,
    first_register: Register::ZMM0,
    vector_bytes: 64,
    load: Opcode::EVEX_Vmovdqu64_zmm_k1z_zmmm512,
    store: Opcode::EVEX_Vmovdqu64_zmmm512_k1z_zmm,
    and: Opcode::EVEX_Vpandq_zmm_k1z_zmm_zmmm512b64,
    or: Opcode::EVEX_Vporq_zmm_k1z_zmm_zmmm512b64,
    xor: Opcode::EVEX_Vpxorq_zmm_k1z_zmm_zmmm512b64,
    and_not: Opcode::EVEX_Vpandnq_zmm_k1z_zmm_zmmm512b64,
    shift_up: Opcode::EVEX_Vpsllq_zmm_k1z_zmmm512b64_imm8,
    shift_down: Opcode::EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8,
};

const TERNARY_LOGIC: Opcode = Opcode::EVEX_Vpternlogq_zmm_k1z_zmm_zmmm512b64_imm8;

impl InstructionSet {
    pub fn with(arity: Arity) -> Self {
        if arity == Arity::Three { AVX512 } else { AVX2 }
    }

    pub fn encode(&self, code: &Code) -> Result<Vec<u8>, IcedError> {
        let block = |block: &[Instruction]| {
            let mut encoder = Encoder::new(64);
            for &instruction in block {
                encoder.encode(&self.vector_instruction(instruction)?, 0)?;
            }
            Ok(encoder.take_buffer())
        };
        let (start, pass, leftover) =
            (block(&code.start)?, block(&code.pass)?, block(&code.leftover)?);
        let clear = X86::with2(Opcode::Xor_r32_rm32, Register::EAX, Register::EAX)?;
        let advance =
            X86::with2(Opcode::Add_rm64_imm32, Register::RAX, 2 * self.vector_bytes as i32)?;
        let compare = X86::with2(Opcode::Cmp_rm64_r64, Register::RAX, Register::R8)?;
        // Each jump has a fixed length, so a first try finds where the labels are.
        let (mut bytes, mut test, mut end) = (Vec::new(), 0, 0);
        for _ in 0..2 {
            bytes.clear();
            append(&mut bytes, clear)?;
            bytes.extend(&start);
            append(&mut bytes, X86::with_branch(Opcode::Jmp_rel32_64, test)?)?;
            // The loop is faster if it begins a cache line. The jump goes over the padding.
            bytes.resize(bytes.len().next_multiple_of(64), 0);
            let top = bytes.len() as u64;
            bytes.extend(&pass);
            append(&mut bytes, advance)?;
            test = bytes.len() as u64;
            append(&mut bytes, compare)?;
            append(&mut bytes, X86::with_branch(Opcode::Jb_rel32_64, top)?)?;
            append(&mut bytes, X86::with_branch(Opcode::Ja_rel32_64, end)?)?;
            bytes.extend(&leftover);
            end = bytes.len() as u64;
            append(&mut bytes, X86::with(Opcode::Retnq))?;
        }
        Ok(bytes)
    }

    fn vector_instruction(&self, instruction: Instruction) -> Result<X86, IcedError> {
        let register = |number: usize| self.first_register + number as u32;
        // The last vector operand of an instruction can be a register or memory.
        macro_rules! with_place {
            ($make:ident($($before:expr),*; $place:expr $(; $after:expr)?)) => {
                match $place {
                    Place::Register(number) => X86::$make($($before,)* register(number) $(, $after)?),
                    Place::Memory(address) => X86::$make($($before,)* self.memory(address) $(, $after)?),
                }
            };
        }
        match instruction {
            Instruction::Load(target, from) => {
                with_place!(with2(self.load, register(target); from))
            }
            Instruction::Store(to, from) => X86::with2(self.store, self.memory(to), register(from)),
            Instruction::Shift { shift, target, from } => {
                let opcode = match shift {
                    Shift::Up => self.shift_up,
                    Shift::Down => self.shift_down,
                };
                X86::with3(opcode, register(target), register(from), 1)
            }
            Instruction::TwoInputs { table, target, a, b } => {
                let opcode = match table {
                    AND => self.and,
                    OR => self.or,
                    XOR => self.xor,
                    _ => self.and_not,
                };
                with_place!(with3(opcode, register(target), register(a); b))
            }
            Instruction::ThreeInputs { table, a, b, c } => {
                with_place!(with4(TERNARY_LOGIC, register(a), register(b); c; u32::from(table)))
            }
        }
    }

    fn memory(&self, address: Address) -> MemoryOperand {
        const COLUMNS: [Register; 3] = [Register::RDI, Register::RSI, Register::RDX];
        let (base, index, vectors) = match address {
            Address::Slot(slot) => (Register::R9, Register::None, slot),
            Address::Cell { column, row } => (COLUMNS[column], Register::RAX, row),
            Address::Next { row } => (Register::RCX, Register::RAX, row),
        };
        // A size of 1 lets the encoder choose the shortest displacement that fits.
        let displacement = (vectors * self.vector_bytes) as i64;
        MemoryOperand::with_base_index_scale_displ_size(base, index, 1, displacement, 1)
    }
}

fn append(bytes: &mut Vec<u8>, instruction: X86) -> Result<(), IcedError> {
    let mut encoder = Encoder::new(64);
    encoder.encode(&instruction, bytes.len() as u64)?;
    bytes.extend(encoder.take_buffer());
    Ok(())
}
